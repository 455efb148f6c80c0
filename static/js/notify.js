// Asks leave to raise notifications, where the browser has them and has not been asked.
import { one } from "./dom.js";

const notify = /** @type {HTMLElement} */ (one("#notify"));
notify.hidden = window.Notification?.permission !== "default";
notify.onclick = () => Notification.requestPermission(() => (notify.hidden = true));
