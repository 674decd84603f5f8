map:set("surface", "terrain", 0, 0, "hills")
