// Writes what has been chosen beside each folded part of the form that opens a table.

const form = document.querySelector(".table-form");

function nameOf(radio) {
  const tile = radio.closest("label");
  const name = (tile.querySelector("strong") ?? tile).textContent.trim();
  // "Zombie" and "Normal" mean nothing without their question.
  if (!["if_someone_goes", "speed"].includes(radio.name)) return name;
  const question = radio.closest("fieldset").querySelector("legend").firstChild.textContent;
  return `${question.trim()}: ${name}`;
}

function showChoices() {
  for (const part of form.querySelectorAll("details")) {
    const names = [...part.querySelectorAll(":checked")].map(nameOf);
    const figures = [...part.querySelectorAll("[type=number]")]
      .filter((input) => input.value && !input.closest(".own-clock"))
      .map((input) => `${input.labels[0].textContent.trim()} ${input.value}`);
    part.querySelector("summary").dataset.chosen = [...names, ...figures].join(" · ");
  }
}

form.addEventListener("input", showChoices);
addEventListener("pageshow", showChoices);
showChoices();
