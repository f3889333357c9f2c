-- Chinese, by the English that it replaces.

-- stylua: ignore
return {
  ["Push every ember onto a hearth, and mind the ice"] = "把每个火种都推进火炉，小心冰面打滑",
  ["Map"] = "地图",
  ["The board"] = "棋盘",
  ["Par"] = "最少步数",
  ["The fewest moves that win"] = "获胜所需的最少步数",
  ["Up"] = "上",
  ["Down"] = "下",
  ["Left"] = "左",
  ["Right"] = "右",
  ["Step or push up"] = "向上走或推",
  ["Step or push down"] = "向下走或推",
  ["Step or push left"] = "向左走或推",
  ["Step or push right"] = "向右走或推",
  ["Snow"] = "雪地",
  ["Wall"] = "墙",
  ["Ice"] = "冰面",
  ["Thin ice"] = "薄冰",
  ["Water"] = "水面",
  ["Raft"] = "木筏",
  ["Door"] = "门",
  ["Hearth"] = "火炉",
  ["Key"] = "钥匙",
  ["Crate"] = "木箱",
  ["Ember"] = "火种",
  ["Penguin"] = "企鹅",
  ["moves"] = "步",
  ["Moves"] = "步数",
  ["Keys"] = "钥匙",
  ["Fewest possible moves"] = "最少步数",
  ["The way is blocked"] = "前面被挡住了",
  ["That door needs a key"] = "这扇门要用钥匙才能打开",
  ["The map needs one penguin, one or more embers, and a hearth for each ember"] =
    "地图上要有一只企鹅和至少一个火种，火炉要和火种一样多",

  -- levels/thaw/winter.lua
  ["Home first"] = "先暖自己家",
  ["A storm has blown out the village's fires. Walk into the ember to push it onto the hearth."] =
    "一场暴风雪吹灭了全村的炉火。朝火种走，就能把它推进火炉。",
  ["One hearth is lit. Now for the neighbours."] = "自家的炉子点着了，再去帮帮邻居吧。",
  ["Next door"] = "隔壁邻居",
  ["You can push, but never pull. Walk round the ember to send it another way."] =
    "只能推，不能拉。想让火种拐弯，就绕到它的另一边。",
  ["The twins"] = "双胞胎",
  ["The twins want a fire each. You can push only one thing at a time."] = "双胞胎一人要一炉火。一次只能推动一样东西。",
  ["First ice"] = "初上冰面",
  ["Everything slides on ice, even you, until it leaves the ice or something blocks it."] =
    "上了冰面就会一直滑，你也一样，直到滑出冰面或者被挡住。",
  ["The duck pond"] = "鸭子池塘",
  ["The ducks have flown south, and left you their pond. Look where a slide ends before you start it."] =
    "鸭子飞去了南方，把池塘留给了你。先看好会停在哪儿，再滑出去。",
  ["The bakery"] = "面包房",
  ["Two cold ovens, and a floor like glass. No fire, no breakfast."] =
    "两口烤炉都凉了，地板滑得像镜子。没有火，就没有早饭。",
  ["The whole street smells of fish buns."] = "整条街都飘着鱼肉包的香味。",
  ["A crate for a brake"] = "木箱当刹车",
  ["A crate stops whatever slides into it. Push it ahead, and you can stop in a new place."] =
    "木箱能挡住滑过来的东西。先把它推过去，你就能停在新的位置。",
  ["The woodshed"] = "柴房",
  ["The carpenter can spare just one crate. Put it where it will do some good."] =
    "木匠只匀得出一个木箱，得把它用在刀刃上。",
  ["A warm spot"] = "一小块暖地",
  ["An ember that stops on ice melts it to snow. You can stop on that snow later."] =
    "火种停在冰上，会把那格冰化成雪地。之后你就能在那里站住脚。",
  ["So near"] = "近在眼前",
  ["The teacher's ember is right beside her hearth. It will have to go the long way round."] =
    "老师家的火种就在火炉旁边，可惜还得绕个远路。",
  ["The skating rink"] = "溜冰场",
  ["The skaters have cold toes. They won't mind a few patches of snow."] =
    "溜冰的孩子们脚都冻僵了，冰上多几块雪，他们不会介意的。",
  ["Half the chimneys in the village are smoking."] = "村里一半的烟囱都冒起了炊烟。",
  ["The spare key"] = "备用钥匙",
  ["Walk over a key to pick it up, then walk into a door to open it. Each key works once."] =
    "经过钥匙就能捡起它，再朝门走就能开门。每把钥匙只能用一次。",
  ["The locksmith"] = "锁匠家",
  ["The locksmith has two doors, and has dropped both keys again."] = "锁匠家有两扇门，两把钥匙又都让他弄丢了。",
  ["The millstream"] = "磨坊小溪",
  ["This water is too cold even for a penguin. Push a crate into it to make a raft."] =
    "这水冷得连企鹅都受不了。把木箱推进水里，就成了木筏。",
  ["The jetty"] = "小码头",
  ["The ferryman is asleep. A raft is a fine place to stand and push."] = "船夫睡着了。站在木筏上推东西，倒是正合适。",
  ["The fisher's hut"] = "渔夫的小屋",
  ["Embers can cross a raft too. Two crates, and only one of them needs to get wet."] =
    "火种也能过木筏。两个木箱，只有一个需要下水。",
  ["The fisher pays you in herring."] = "渔夫送了你几条鲱鱼当谢礼。",
  ["Crack!"] = "咔嚓！",
  ["Thin ice breaks behind you and leaves water. A slide stops at the water's edge."] =
    "薄冰在你身后碎开，变成水面。滑到水边就会停下。",
  ["The old ford"] = "老渡口",
  ["Embers and crates are too light to break thin ice. You, after all that herring, are not."] =
    "火种和木箱都很轻，压不碎薄冰。吃了那么多鲱鱼的你可就不一样了。",
  ["The inn"] = "小旅店",
  ["Two travellers wait by two cold hearths. The thin ice will bear you only once."] =
    "两位旅客守着两座冷炉子。薄冰只经得起你走一次。",
  ["The boathouse"] = "船屋",
  ["The boathouse is locked, and the floor has sprung a leak."] = "船屋上了锁，地板还漏了水。",
  ["Market square"] = "集市广场",
  ["The market opens at dawn, if the soup sellers can light their stoves."] =
    "只要卖热汤的能生起火，集市天一亮就开张。",
  ["The lighthouse"] = "灯塔",
  ["The boats are still out at sea. Sometimes you must break the ice before you can stand there."] =
    "渔船还在海上呢。有的地方，得先把冰踩碎，才有办法站上去。",
  ["The light sweeps the bay, and the boats turn for home."] = "灯光扫过海湾，渔船纷纷掉头回家。",
  ["Grandmother's house"] = "外婆家",
  ["Grandmother says that she is not cold at all. She is wearing five scarves."] =
    "外婆说她一点儿也不冷，可她围了五条围巾。",
  ["The great hall"] = "村子的大礼堂",
  ["Everyone is coming to the feast. The last two hearths will take all you have learned."] =
    "全村都要来赴宴了。要点燃最后两座火炉，得用上你学会的所有本领。",
  ["Winter"] = "寒冬",
  ["Relight the village's hearths, one house at a time"] = "挨家挨户，重新点燃村里的炉火",
  ["Every hearth is lit, and the icicles are dripping. Rest now, penguin. Spring is coming."] =
    "家家炉火通红，屋檐下的冰凌开始滴水。歇歇脚吧，小企鹅，春天就要来了。",
}
