// Tells a tap from a click. Not every browser says on the click itself what made it.

let lastPointer = "mouse";

export function watchPointers() {
  addEventListener("pointerdown", (event) => (lastPointer = event.pointerType), {
    capture: true,
    passive: true,
  });
}

/** Whether this click came from a finger or a pen, which cannot hover to preview a move. */
export const isTap = (click) => click.detail > 0 && lastPointer !== "mouse";
