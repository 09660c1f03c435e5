engine: ferry
values: {purse: 9}
terms:
  north: {name: Northport, kind: port}
  south: {name: Southport, kind: port}
base_rules: {"3.1": Steering}
cards:
  - id: storm
    title: Storm
    clauses:
      pay: {do: pay, with: {coins: 2}, full: Pay $coins.}
      drift: {do: drift, with: {die: d6, to: {1-2: north, 3-6: south}}, full: Roll a $die. $to.}
rules:
  - id: helm
    title: Helm
    replaces: 3.1
    clauses: {steer: {do: steer, with: {after: storm}, full: Steer after $after., short: Steer after $after.}}
    examples: blown
states: {sample: {at: north, coins: 5}}
play_order: [storm, helm]
examples:
  blown: {title: Blown south, text: A storm., variants: [], play: storm, dice: 3, expect: {at: south, coins: 3}}
  broke: {play: storm, state: sample, with: {coins: 1}, refused: cannot pay}
  steered: {play: helm, choices: {port: south}, expect: {at: south}}
