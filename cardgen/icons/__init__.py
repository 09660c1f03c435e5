"""Icons by name, such as `mdi:sword`: the installed set, and Iconify JSON files in a game's folder."""
