// Takes the theme that was chosen in the playground, and reveals the answer to a prediction once the reader has chosen.

import { preference } from "../js/ui/storage.js";

const theme = preference("theme");
if (theme) document.documentElement.dataset.theme = theme;

for (const prediction of document.querySelectorAll(".predict")) {
  const choices = [...prediction.querySelectorAll("button")];
  const answer = document.createElement("div");
  answer.append(...prediction.querySelectorAll(":scope > :not(legend, button)"));
  const verdict = document.createElement("strong");
  const status = document.createElement("div");
  status.role = "status";
  answer.hidden = true;
  (answer.querySelector(":scope > p:first-child") ?? answer).prepend(verdict, " ");
  prediction.append(status);
  status.append(answer);

  for (const choice of choices) {
    choice.ariaPressed = "false";
    choice.addEventListener("click", () => {
      for (const other of choices) other.ariaPressed = String(other === choice);
      verdict.textContent = choice.hasAttribute("data-right") ? "You called it." : "Not quite.";
      prediction.classList.add("answered");
      answer.hidden = false;
    });
  }
}
