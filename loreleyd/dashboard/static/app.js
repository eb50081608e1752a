// Keeps the page current, and sends the operator's actions. The server draws everything.

const byId = (id) => document.getElementById(id);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// By its action, so that a key press meant for one button never reaches another.
const keyOf = (node) => node?.id || node?.dataset?.post;

// Changes only what differs, so that focus, scrolling, typed text and open folds stay.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || !old.attributes) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  if (old.matches("[data-steady]:hover") && !matchMedia("(pointer: coarse)").matches) {
    // No row comes or goes under the pointer, where it would take a click meant for another.
    for (const row of [...fresh.children]) if (byId(row.id)) patch(byId(row.id), row);
    old.onpointerleave = refresh;
    return;
  }
  const children = [...fresh.childNodes];
  children.forEach((child, index) => {
    const rest = [...old.childNodes].slice(index);
    // A child with a key is looked for further on; any other is matched only by its place.
    const key = keyOf(child);
    const at = (key ? rest : rest.slice(0, 1)).findIndex((node) => keyOf(node) === key);
    if (!rest[at]) return old.insertBefore(child, rest[0] ?? null);
    for (const gone of rest.slice(0, at)) gone.remove();
    patch(rest[at], child);
  });
  while (old.childNodes.length > children.length) old.lastChild.remove();
}

function warn(message) {
  byId("offline").textContent = message;
  byId("offline").hidden = !message;
}

async function read() {
  try {
    const response = await fetch(location.href);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok) {
      document.title = fresh.title;
      patch(byId("page"), fresh.getElementById("page"));
      warn("");
    } else {
      const reason = fresh.getElementById("message") ?? fresh.body;
      warn(`This page is out of date: ${reason.textContent}`);
    }
  } catch {
    warn("This page is out of date: the server does not answer. Trying again…");
  }
}

// One reading at a time, with rests in between: a page must not keep a daemon busy.
let stale = false;
let reading = false;
async function refresh() {
  stale = true;
  if (reading) return;
  reading = true;
  while (stale) {
    stale = false;
    const started = performance.now();
    await read();
    await sleep(Math.min(Math.max(500, 4 * (performance.now() - started)), 3000));
  }
  reading = false;
}

// The stream is the daemon's events or, with no daemon, one that ends when a daemon starts.
async function listen(address) {
  const reader = (await fetch(address)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk; !(chunk = await reader.read()).done; ) {
    // A browser has few connections to a server, so a hidden page gives its own back.
    if (document.hidden) return reader.cancel();
    if (chunk.value.includes("data:") || document.querySelector("[data-ticking]")) refresh();
  }
}

// Only pages of this very port can read what is stored, and the way in still needs the cookie.
async function goHome() {
  const home = localStorage.getItem("home");
  if (home && (await fetch(home)).ok) location.replace(home);
}

async function follow() {
  if (byId("page").dataset.follow === "home") return goHome();
  localStorage.setItem("home", new URL(".", location).pathname);
  for (let address; (address = byId("page").dataset.follow); ) {
    if (address !== "retry") await listen(address).catch(() => {});
    do await sleep(byId("offline").hidden && address !== "retry" ? 500 : 2000);
    while (document.hidden);
    await read();
  }
}

function confirmed(question, answer) {
  const dialog = byId("confirm");
  byId("question").textContent = question;
  byId("agree").textContent = answer;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

let fading;
function toast(message, failed, lasting) {
  Object.assign(byId("toast"), { textContent: message, hidden: false });
  byId("toast").classList.toggle("bad", failed);
  clearTimeout(fading);
  if (!lasting) fading = setTimeout(() => (byId("toast").hidden = true), failed ? 10000 : 4000);
}

const acting = new Set(); // a double click must not queue two jobs
async function act({ post, done, busy }, body = {}) {
  if (busy) toast(busy, false, true);
  if (acting.has(post)) return false;
  acting.add(post);
  try {
    const response = await fetch(`../api/v1/${post}`, { method: "POST", body: JSON.stringify(body) });
    const words = response.status === 202 ? busy : done; // 202: it is only queued
    await read();
    toast(response.ok ? words : (await response.json()).error.message, !response.ok);
    return response.ok;
  } catch {
    toast("The server did not answer, so this may not have been done.", true);
    return false;
  } finally {
    acting.delete(post);
  }
}

document.addEventListener("click", async ({ target, detail: clicks }) => {
  const button = target.closest("button[data-post]");
  if (!button || clicks > 1) return;
  const action = { ...button.dataset };
  const group = button.parentElement;
  if (action.confirm && !(await confirmed(action.confirm, button.textContent))) return;
  await act(action);
  if (document.activeElement === document.body) group.querySelector("button")?.focus();
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.post) return;
  event.preventDefault();
  const body = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
  for (const box of form.querySelectorAll("[data-unless]:not(:checked)")) {
    (body[box.dataset.unless] ??= []).push(box.value);
  }
  if ((await act(form.dataset, body)) && !("keep" in form.dataset)) form.reset();
});

// With no daemon, nothing tells of what a command has changed in the meantime.
addEventListener("focus", () => byId("page").dataset.follow === "wait" && refresh());

follow();
