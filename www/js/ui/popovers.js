// Gives the menus to a browser without popovers. No other browser downloads this.

import { apply } from "@oddbird/popover-polyfill/fn";

apply();
