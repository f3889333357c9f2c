-- The campaign. Each idea gets a tiny level that needs it, and then a puzzle or two.
-- Each `par` is the length of the shortest solution, as found by `gridling solve`.

local levels = {
  -- Pushing
  {
    title = "Home first",
    message = "A storm has blown out the village's fires. Walk into the ember to push it onto the hearth.",
    after = "One hearth is lit. Now for the neighbours.",
    par = 4,
    map = [[
      #######
      #@.*.o#
      #######
    ]],
  },
  {
    title = "Next door",
    message = "You can push, but never pull. Walk round the ember to send it another way.",
    par = 9,
    map = [[
      #######
      ##....#
      #@*...#
      ####.##
      ####o##
      #######
    ]],
  },
  {
    title = "The twins",
    message = "The twins want a fire each. You can push only one thing at a time.",
    par = 17,
    map = [[
      #######
      #o#...#
      #.**@.#
      #...#.#
      ##o...#
      #######
    ]],
  },

  -- Ice
  {
    title = "First ice",
    message = "Everything slides on ice, even you, until it leaves the ice or something blocks it.",
    par = 7,
    map = [[
      #########
      #@*~~~~o#
      #.#######
      #.~~~~~.#
      #######.#
      #o~~~~*.#
      #########
    ]],
  },
  {
    title = "The duck pond",
    message = "The ducks have flown south, and left you their pond. Look where a slide ends before you start it.",
    par = 13,
    map = [[
      ########
      #..@.~~#
      #..*.~~#
      ##...~~#
      #o..#~~#
      ########
    ]],
  },
  {
    title = "The bakery",
    message = "Two cold ovens, and a floor like glass. No fire, no breakfast.",
    after = "The whole street smells of fish buns.",
    par = 19,
    map = [[
      ########
      #...####
      #...~~~#
      #.*.*~~#
      #o..@~##
      #o~~~~##
      ########
    ]],
  },

  -- A crate as a brake
  {
    title = "A crate for a brake",
    message = "A crate stops whatever slides into it. Push it ahead, and you can stop in a new place.",
    par = 5,
    map = [[
      #########
      #@$~~~~~#
      #..~~~~~#
      ######*##
      ######o##
      #########
    ]],
  },
  {
    title = "The woodshed",
    message = "The carpenter can spare just one crate. Put it where it will do some good.",
    par = 19,
    map = [[
      ########
      ###@.~##
      #..$*~~#
      #.o.~#~#
      #..~~~~#
      #####~~#
      ########
    ]],
  },

  -- Embers melt ice
  {
    title = "A warm spot",
    message = "An ember that stops on ice melts it to snow. You can stop on that snow later.",
    par = 10,
    map = [[
      #######
      #~~~~##
      ##@*~##
      ##~#~##
      ##~~~o#
      #######
    ]],
  },
  {
    title = "So near",
    message = "The teacher's ember is right beside her hearth. It will have to go the long way round.",
    par = 17,
    map = [[
      ########
      #~~..@.#
      #~#~*o.#
      #~~..###
      ##~~.###
      ########
    ]],
  },
  {
    title = "The skating rink",
    message = "The skaters have cold toes. They won't mind a few patches of snow.",
    after = "Half the chimneys in the village are smoking.",
    par = 24,
    map = [[
      ########
      #~~~~~##
      #.#~~~~#
      #.*.~~~#
      #@*o~#~#
      #...~#o#
      ########
    ]],
  },

  -- Keys and doors
  {
    title = "The spare key",
    message = "Walk over a key to pick it up, then walk into a door to open it. Each key works once.",
    par = 6,
    map = [[
      ########
      #k~~~~@#
      ######D#
      #o~~~*.#
      ########
    ]],
  },
  {
    title = "The locksmith",
    message = "The locksmith has two doors, and has dropped both keys again.",
    par = 23,
    map = [[
      #########
      #~~~~.@~#
      ##D~~*~~#
      ##k~~kD.#
      #o~~#...#
      #########
    ]],
  },

  -- Rafts
  {
    title = "The millstream",
    message = "This water is too cold even for a penguin. Push a crate into it to make a raft.",
    par = 5,
    map = [[
      ##########
      #..~~w...#
      #@$~~w.*o#
      #..~~w...#
      ##########
    ]],
  },
  {
    title = "The jetty",
    message = "The ferryman is asleep. A raft is a fine place to stand and push.",
    par = 21,
    map = [[
      ########
      #o.#~~~#
      #....~~#
      #w.*..~#
      ##@$..##
      ##~~..##
      ########
    ]],
  },
  {
    title = "The fisher's hut",
    message = "Embers can cross a raft too. Two crates, and only one of them needs to get wet.",
    after = "The fisher pays you in herring.",
    par = 28,
    map = [[
      ########
      ##..@~##
      ##.$..##
      ##~~*~##
      ##~#~$##
      #o.w~~~#
      ########
    ]],
  },

  -- Thin ice
  {
    title = "Crack!",
    message = "Thin ice breaks behind you and leaves water. A slide stops at the water's edge.",
    par = 3,
    map = [[
      #########
      #@~~:~~~#
      #####*###
      #####o###
      #########
    ]],
  },
  {
    title = "The old ford",
    message = "Embers and crates are too light to break thin ice. You, after all that herring, are not.",
    par = 21,
    map = [[
      ########
      ###.o..#
      #.@*.:~#
      #...~~~#
      #...#~~#
      #...~~~#
      ########
    ]],
  },

  -- Combinations
  {
    title = "The inn",
    message = "Two travellers wait by two cold hearths. The thin ice will bear you only once.",
    par = 28,
    map = [[
      #########
      #~#~.o###
      #~~:.o.@#
      #..*~~*.#
      ##~~~#..#
      ####~~~~#
      #########
    ]],
  },
  {
    title = "The boathouse",
    message = "The boathouse is locked, and the floor has sprung a leak.",
    par = 35,
    map = [[
      #########
      ##~w.o###
      #D~*.#~~#
      #~...~~~#
      #~~~$~~~#
      #~~#@k~~#
      #########
    ]],
  },
  {
    title = "Market square",
    message = "The market opens at dawn, if the soup sellers can light their stoves.",
    par = 38,
    map = [[
      #########
      #####~~~#
      #o##..*~#
      #~.*o$~~#
      #~~.@..~#
      ######~~#
      #########
    ]],
  },
  {
    title = "The lighthouse",
    message = "The boats are still out at sea. Sometimes you must break the ice before you can stand there.",
    after = "The light sweeps the bay, and the boats turn for home.",
    par = 43,
    map = [[
      ########
      #####o##
      #.#~~.##
      #~*.~~##
      #~~@~~~#
      #~$~~###
      #~$.:###
      ########
    ]],
  },
  {
    title = "Grandmother's house",
    message = "Grandmother says that she is not cold at all. She is wearing five scarves.",
    par = 50,
    map = [[
      ##########
      ##~##o.###
      #.~~...###
      #..~~.k###
      #~~o#.*@.#
      #~~##~.*D#
      ##~~~~~:~#
      ##########
    ]],
  },
  {
    title = "The great hall",
    message = "Everyone is coming to the feast. The last two hearths will take all you have learned.",
    par = 58,
    map = [[
      ##########
      #o*~~:~.##
      ###~*#~@k#
      ###..~:$~#
      ####D~~~~#
      #####~~###
      #####o####
      ##########
    ]],
  },
}

local pack = {
  title = "Winter",
  about = "Relight the village's hearths, one house at a time",
  locked = true,
  ending = "Every hearth is lit, and the icicles are dripping. Rest now, penguin. Spring is coming.",
}

return levels, pack
