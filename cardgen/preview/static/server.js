// Talking to cardgen.

export async function get(address, method = "GET") {
  const response = await fetch(address, { method });
  if (!response.ok) throw new Error(`${response.status}`);
  return method === "GET" ? response.json() : null;
}

let token = "";

export function useToken(next) {
  token = next;
}

// Posts at once. The answer has a `reason` if the request failed.
export async function send(address, body, options = {}) {
  const headers = { "Content-Type": "application/json", "X-Cardgen-Token": token };
  try {
    const response = await fetch(address, { method: "POST", headers, body: JSON.stringify(body), ...options });
    const isJson = response.headers.get("Content-Type") === "application/json";
    return isJson ? await response.json() : { reason: (await response.text()) || "cardgen could not answer." };
  } catch {
    return { reason: "cardgen serve has stopped, so nothing was changed. Start it again, then try once more." };
  }
}

let queue = Promise.resolve();

// In the order asked. The answer is null if there is none.
export function post(address, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  queue = queue
    .then(() => fetch(address, options))
    .then((response) => (response.status === 200 ? response.json() : null))
    .catch(() => null);
  return queue;
}

// A hidden tab lets go of its connection, as a browser allows only six to one server.
export function listen(onState, onLost) {
  let events;
  const connect = () => {
    events?.close();
    if (document.hidden && events) return;
    events = new EventSource("/api/events");
    events.onmessage = (event) => onState(JSON.parse(event.data));
    events.onerror = onLost;
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}

// Runs one `task` at a time, and once more if it was called for meanwhile. A call ends when all have.
export function oneAtATime(task) {
  let running = null;
  let again = false;
  const work = async () => {
    while (again) {
      again = false;
      await task().catch((error) => console.warn(error));
    }
    running = null;
  };
  return () => {
    again = true;
    return (running ??= work());
  };
}
