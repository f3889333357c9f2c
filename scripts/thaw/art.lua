-- Pixel art: a letter for each pixel, a dot for a clear one, and frames side by side.

-- stylua: ignore
local palette = {
  s = "#eef3f8", t = "#d9e3ee", i = "#9fd8f2", j = "#dcf4ff", b = "#1f4f8f", c = "#3d78bf", w = "#58637d",
  v = "#39425a", o = "#d9a05b", d = "#6b421f", r = "#e2452b", f = "#ff9a2e", y = "#ffdc4a", k = "#1b1f2e",
  g = "#c3c7d1", h = "#ffffff", m = "#a8564a",
}

-- Snow, wall, ice, thin ice, water twice, raft, door, cold hearth, lit hearth.
local ground = [[
  ssssssss wwwvwwww iiiiiiii iiiciiii bbbbbbbb bbbbbbbb bbbbbbbb vvddddvv ssmmmmss yymmmmyy
  ssssssss wwwvwwww iiiiijii iciciici bccbbbbb bbccbbbb oyooooyo vdoooodv smggggms ymyyyymy
  sstsssss wwwvwwww iiiijiii iicbcici cbbcbbbb bcbbcbbb bdbbbbdb dooyyood mgdggdgm myyyyyym
  ssssssss vvvvvvvv iiijiiii iiibbcii bbbbbbbb bbbbbbbb oyooooyo doykkyod mggddggm myyyyyym
  ssssssss wwwwwwwv iiiiiiii ccbbbiii bbbbbccb bbbbccbb bdbbbbdb doykkyod mggddggm myyyyyym
  sssssstt wwwwwwwv ijiiiiii iiicicci bbbbcbbc bbbcbbcb oyooooyo dookkood mgdggdgm myyyyyym
  ssssssss wwwwwwwv jiiiiiii iiciiiic bbbbbbbb bbbbbbbb bdbbbbdb dooooood smggggms ymyyyymy
  tsssssss vvvvvvvv iiiiiiii iciiiiii bbbbbbbb bbbbbbbb bbbbbbbb dooooood ssmmmmss yymmmmyy
]]

-- Key, crate, ember twice, penguin.
local things = [[
  ........ ........ ...r.... ....r... ..kkkk..
  .ddd.... .dddddd. ...rr... ...rr... .khkkhk.
  dyyydddd .dyoodd. ..rfr.r. .r.rfr.. .kkffkk.
  dydyyyyd .doodod. .rrffrr. .rrffrr. .krrrrk.
  dyyydydy .dodood. .rfyyfr. .rfyffr. kkhhhrkk
  .ddd.d.d .ddoood. .rfyyfr. .rfyyfr. kkhhhhkk
  ........ .dddddd. ..rffr.. ..rffr.. .khhhhk.
  ........ ........ ........ ........ .ff..ff.
]]

return { palette = palette, ground = ground, things = things }
