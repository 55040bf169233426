// The second click of a double click would repeat a button's work, or land on the button that has
// taken its place, such as the same button of the next hand.
const BUTTONS = "[data-testid=stButton], [data-testid=stFormSubmitButton]";

export default function () {
  const ignoreRepeats = (event) => {
    if (event.detail > 1 && event.target.closest?.(BUTTONS)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", ignoreRepeats, true);
  return () => removeEventListener("click", ignoreRepeats, true);
}
