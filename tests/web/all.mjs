// Every page test in one process, so that each page is exported once.

import "./page.test.mjs";
import "./same.test.mjs";
import "./search.test.mjs";
import "./touch.test.mjs";
