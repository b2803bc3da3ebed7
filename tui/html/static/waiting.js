// Waits for room at a host that is full.

import { reloadIfOtherPage } from "./reload.js"

setInterval(() => reloadIfOtherPage("full"), 3000)
