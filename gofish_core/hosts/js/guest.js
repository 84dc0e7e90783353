// The page that an invite opens: asks for a name once, then shows the room.

const { base, code } = document.body.dataset;
const [door, joining, problem, gone, roomRoot] = ["door", "join", "problem", "gone", "room"].map((id) => document.getElementById(id));

function enter(secret) {
  door.hidden = true;
  mountRoom(roomRoot, { base, code, secret, ownsPage: true, onGone });
}

function onGone(reason) {
  roomRoot.remove();
  door.querySelector("form").hidden = true;
  door.hidden = gone.hidden = false;
  gone.querySelector("h2").textContent = reason;
}

joining?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = joining.querySelector("button"), field = joining.querySelector("input");
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  problem.textContent = "";
  try {
    enter(await joinRoom(base, code, field.value));
  } catch (refusal) {
    problem.textContent = refusal.message;
    field.focus();
  }
  button.ariaDisabled = "false";
});

const keptSecret = code && roomSecret(base, code).read();
if (keptSecret) enter(keptSecret);
else {
  door.hidden = false;
  door.querySelector("input").focus();
}
