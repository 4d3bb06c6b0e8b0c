// The browser's own settings for the game, and the game's words for a screen reader.
const root = document.documentElement;

export function liking() {
  const textSize = Math.round((parseFloat(getComputedStyle(root).fontSize) / 16) * 100);
  return JSON.stringify([navigator.languages, textSize, matchMedia(WANTS_CONTRAST).matches]);
}

export function narrate(narration) {
  const [focus, news, readouts, screen, language, isLight] = JSON.parse(narration);
  for (const [id, text] of Object.entries({ focus, news, readouts, screen: screen.join("\n") })) {
    const element = document.getElementById(id);
    if (element.textContent != text) element.textContent = text;
  }
  if (root.lang != language) speak([language]);
  root.classList.toggle("light", isLight);
}
