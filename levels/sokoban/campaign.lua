-- Made with `gridling generate`, and chosen for how often the solution turns a box or changes to another.

local levels = {
  {
    title = "Campaign 1",
    par = 10,
    map = [[
 #####
##  .#
# # @#
#  $ #
#    #
######
]],
  },
  {
    title = "Campaign 2",
    par = 11,
    map = [[
######
#@   #
#  # #
#  $ #
##  .#
 #####
]],
  },
  {
    title = "Campaign 3",
    par = 14,
    map = [[
######
# $. #
# $  #
#    #
# #.@#
######
]],
  },
  {
    title = "Campaign 4",
    par = 15,
    map = [[
######
#..@ #
#$#  #
#  $ #
#    #
######
]],
  },
  {
    title = "Campaign 5",
    par = 16,
    map = [[
######
# #@.#
#  $ #
#  $ #
#   .#
######
]],
  },
  {
    title = "Campaign 6",
    par = 17,
    map = [[
######
#    #
# $  #
#  #$#
#. @.#
######
]],
  },
  {
    title = "Campaign 7",
    par = 21,
    map = [[
#######
#   # #
#    .#
#  #$ #
#@#   #
#######
]],
  },
  {
    title = "Campaign 8",
    par = 21,
    map = [[
#######
# #   #
#.#@  #
# $$. #
#     #
#######
]],
  },
  {
    title = "Campaign 9",
    par = 22,
    map = [[
#######
#.  # #
#  $  #
# #   #
#@.$  #
#######
]],
  },
  {
    title = "Campaign 10",
    par = 23,
    map = [[
#######
#   @ #
##$#  #
# $.  #
#    .#
#######
]],
  },
  {
    title = "Campaign 11",
    par = 25,
    map = [[
    ###
  ###@#
 ##  .#
## #  #
# $ $ #
#  .  #
#######
]],
  },
  {
    title = "Campaign 12",
    par = 26,
    map = [[
#######
#.##  #
#     #
# $ @##
# #$.#
#   ##
#####
]],
  },
  {
    title = "Campaign 13",
    par = 26,
    map = [[
#####
#.  ##
#$ $ #
#. # #
# #  ##
# @   #
#######
]],
  },
  {
    title = "Campaign 14",
    par = 27,
    map = [[
#######
# # . #
# $$. #
#    @#
#   # #
#######
]],
  },
  {
    title = "Campaign 15",
    par = 30,
    map = [[
######
#..  ##
#     #
##  $###
 #  $  #
 ##  @ #
  ######
]],
  },
  {
    title = "Campaign 16",
    par = 31,
    map = [[
#######
#. @$ #
# . $ #
#. #$ #
#     #
#######
]],
  },
  {
    title = "Campaign 17",
    par = 33,
    map = [[
#####
#@  ####
#   # .#
##$.   #
 #  #$ #
 ##    #
  ######
]],
  },
  {
    title = "Campaign 18",
    par = 34,
    map = [[
#######
#.@   #
#  .$##
#   $ #
# $ . #
#######
]],
  },
  {
    title = "Campaign 19",
    par = 35,
    map = [[
#######
#  .  #
# $ @##
# $# #
# $.##
#  .#
#####
]],
  },
  {
    title = "Campaign 20",
    par = 36,
    map = [[
######
#    #
# . ####
##$  $ #
 #.    #
 ## @  #
  ######
]],
  },
  {
    title = "Campaign 21",
    par = 37,
    map = [[
#######
#  . @#
#$$  ##
#. ###
# $ ##
#   .#
######
]],
  },
  {
    title = "Campaign 22",
    par = 38,
    map = [[
 ####
## @##
#  $ ##
# #  .#
# # $$#
#..   #
#######
]],
  },
  {
    title = "Campaign 23",
    par = 40,
    map = [[
  ####
###  ##
# $...#
# $ #@#
# #$  #
#    ##
######
]],
  },
  {
    title = "Campaign 24",
    par = 40,
    map = [[
 #####
##.  ##
# .#  #
##@$$.#
##  $ #
#  $ .#
#######
]],
  },
  {
    title = "Campaign 25",
    par = 43,
    map = [[
  ####
### .##
# $ $ #
# $.  #
#@ # ##
#  $..#
#######
]],
  },
  {
    title = "Campaign 26",
    par = 44,
    map = [[
######
# .# ##
# .   #
# @  $##
###  $ #
  ##   #
   #####
]],
  },
  {
    title = "Campaign 27",
    par = 46,
    map = [[
 ####
##.@####
# $#   #
#     ##
##..$$ #
 ##    #
  ######
]],
  },
  {
    title = "Campaign 28",
    par = 48,
    map = [[
#####
#.  ####
#  . @ #
# $$#  #
### .$ #
  ##   #
   #####
]],
  },
  {
    title = "Campaign 29",
    par = 52,
    map = [[
######
#.## ###
#.  @# #
#   $  #
## $ $.#
 ##   ##
  #####
]],
  },
  {
    title = "Campaign 30",
    par = 54,
    map = [[
######
#.##@###
#..    #
# $ $  #
### $# #
  #    #
  ######
]],
  },
  {
    title = "Campaign 31",
    par = 56,
    map = [[
######
#..@ ###
##  $  #
#  #  ##
##  $ ##
 ###   #
   #####
]],
  },
  {
    title = "Campaign 32",
    par = 57,
    map = [[
########
#  @   #
#      #
#####  #
# $  $ #
#... $ #
########
]],
  },
  {
    title = "Campaign 33",
    par = 59,
    map = [[
 #######
 #     #
###$## #
# $  $ #
# ...  #
# @    #
########
]],
  },
  {
    title = "Campaign 34",
    par = 66,
    map = [[
########
#  #@ .#
#   # .#
# #    #
#  $$$.#
#   #  #
########
]],
  },
  {
    title = "Campaign 35",
    par = 68,
    map = [[
  ####
###  #
# $ $###
# #    #
#.. # ##
##$ .@ #
 #    ##
 ######
]],
  },
  {
    title = "Campaign 36",
    par = 71,
    map = [[
#########
#    @  #
##$#  $ #
#.  ##  #
#  .$ . #
## ##  ##
 #######
]],
  },
  {
    title = "Campaign 37",
    par = 74,
    map = [[
#########
#   #   #
#  $ . ##
#   #$ ##
#  $# ..#
##  #@ ##
 #######
]],
  },
  {
    title = "Campaign 38",
    par = 76,
    map = [[
#######
#@  . #
## .# ##
#   #  #
# .   ###
## $ $$ #
 ###    #
   ######
]],
  },
  {
    title = "Campaign 39",
    par = 80,
    map = [[
   #####
#### # #
#@$  ..#
#  .# ##
##$ $$ #
#  .  ##
## ## #
 ######
]],
  },
  {
    title = "Campaign 40",
    par = 82,
    map = [[
 ######
##    #
#@$# ####
#     $ #
###     #
 # $  #.#
 ## .# .#
  #######
]],
  },
  {
    title = "Campaign 41",
    par = 90,
    map = [[
#########
# #  .# #
# $ #@. #
#   $   #
## #$#  #
 #.  # ##
 #######
]],
  },
  {
    title = "Campaign 42",
    par = 97,
    map = [[
#######
# #.  #
#..  ##
##  $@###
 ## $ # #
  ## $  #
   #    #
   ######
]],
  },
}

return levels,
  {
    title = { en = "Campaign", zh = "闯关" },
    about = {
      en = "Small rooms, from the shortest solution to the longest",
      zh = "小巧的仓库，步数逐关增加",
    },
  }
