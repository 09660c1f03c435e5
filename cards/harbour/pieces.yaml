# Everything in the box but the cards. Names and amounts come from world.yaml.
decks:
  coin_tokens:
    title: Coins
    print: {shape: circle, size: 20mm}
    cards:
      - {id: coin_1, title: "1", colour: "#b0672b", count: 24}
      - {id: coin_5, title: "5", colour: "#d9a514", count: 8}
  tokens:
    title: Crates, sails and markers
    print: {shape: square, size: 16mm}
    cards:
      - {id: crate_token, art: "mdi:package-variant-closed", colour: "#77502f", count: 20}
      - {id: sail_token, art: "mdi:sail-boat", colour: "#4a545e", count: 16}
      - {id: red_marker, title: Red, art: "mdi:star", colour: red}
      - {id: blue_marker, title: Blue, art: "mdi:star", colour: blue}
      - {id: green_marker, title: Green, art: "mdi:star", colour: green}
      - {id: yellow_marker, title: Yellow, art: "mdi:star", colour: yellow}
      - {id: tide_marker, title: Tide, art: "mdi:waves", colour: "#0f7079"}
  sea_tiles:
    title: Sea tiles
    print: {shape: hex, size: 60mm}
    cards:
      - {id: gull_rock_tile, title: $gull_rock, art: "mdi:bird", colour: &port "#b8863b", cargo: $map.gull_rock.cargo}
      - {id: north_sound_tile, title: $north_sound, art: "mdi:lighthouse-on", colour: &water "#1f5f9e"}
      - {id: ness_point_tile, title: $ness_point, art: "mdi:terrain", colour: *port, cargo: $map.ness_point.cargo}
      - {id: harbour_tile, title: $harbour, art: "mdi:anchor", colour: "#a8362f"}
      - {id: shallows_tile, title: $shallows, art: "mdi:waves", colour: "#3f9aa3", closed: at $low}
      - {id: the_race_tile, title: $the_race, art: "mdi:weather-windy", colour: *water}
      - {id: far_quay_tile, title: $far_quay, art: "mdi:warehouse", colour: *port, cargo: $map.far_quay.cargo}
      - {id: saltings_tile, title: $saltings, art: "mdi:grass", colour: *port, cargo: $map.saltings.cargo}
      - {id: south_sound_tile, title: $south_sound, art: "mdi:lighthouse-on", colour: *water}
      - {id: amber_bay_tile, title: $amber_bay, art: "mdi:diamond-stone", colour: *port, cargo: $map.amber_bay.cargo}
  ships:
    title: Ships
    print: {shape: standee, size: 22x28mm}
    cards:
      - {id: red_ship, title: Red, art: "mdi:sail-boat", colour: red}
      - {id: blue_ship, title: Blue, art: "mdi:sail-boat", colour: blue}
      - {id: green_ship, title: Green, art: "mdi:sail-boat", colour: green}
      - {id: yellow_ship, title: Yellow, art: "mdi:sail-boat", colour: yellow}
  boards:
    title: Sea chart
    template: sea
    print: {size: 360x264mm, tile: true}
    cards:
      - id: sea_board
        title: Harbour
        print:
          tracks: [{title: Stars, to: 15, size: 20mm, at: [20mm, 235mm]}]

box:
  holds: [deck, charters]
  art: mdi:sail-boat
  text: Fetch crates from the coast, sell them at home, and be the first to $winning_stars.
