-- The picker's live picture: the demo, on a small board.

level.rows, level.cols, level.step, level.demo, level.foods = 8, 12, 0.16, true, 2
