// The script of the pages that have no board. Like app.js, it is sent as one file.
import "./js/drafts.js";
import "./js/waiting.js";
import "./js/notify.js";
import "./js/submits.js";
import "./js/sharing.js";
import "./js/countdowns.js";
import "./js/unload.js";
