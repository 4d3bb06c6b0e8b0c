// Shows a message in place of the game. It is plain enough to run in browsers that the rest is not.
var WANTS_CONTRAST = "(prefers-contrast: more), (forced-colors: active)";

function showCover(id, details) {
  var sections = document.querySelectorAll("#cover section");
  for (var i = 0; i < sections.length; i++) sections[i].hidden = sections[i].id != id;
  document.getElementById("details").textContent = details || "";
  document.getElementById("details").hidden = !details;
  document.getElementById("again").hidden = id == "too-old" || id == "no-server";
  document.getElementById("cover").hidden = false;
}

var canRun = (function () {
  // A module with one function, which returns a vector of 128 bits.
  var vectors = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];
  var isRecent =
    window.DecompressionStream &&
    window.WebAssembly &&
    WebAssembly.Tag &&
    WebAssembly.validate(new Uint8Array(vectors));
  var obstacle = location.protocol == "file:" ? "no-server" : isRecent ? "" : "too-old";
  if (obstacle) showCover(obstacle);
  return !obstacle;
})();

document.getElementById("again").onclick = function () {
  location.reload();
};

// One of the other scripts did not arrive, or this browser cannot read it.
addEventListener("error", function (event) {
  if (!canRun || window.nnsim) return;
  if (event.target.tagName == "SCRIPT") showCover("not-loaded");
  else if (event.error instanceof SyntaxError) showCover("too-old");
}, true);

// Puts the page's own words into the first of these languages that there is.
var english = [];
function speak(wanted) {
  var code = wanted.map(function (name) { return name.toLowerCase().split("-")[0]; })
    .filter(function (name) { return TEXTS.hasOwnProperty(name); })[0] || "en";
  if (!english.length) {
    var walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT, null, false);
    while (walker.nextNode()) english.push([walker.currentNode, walker.currentNode.nodeValue]);
    [].forEach.call(document.querySelectorAll("[aria-label]"), function (element) {
      english.push([element.getAttributeNode("aria-label"), element.getAttribute("aria-label")]);
    });
  }
  english.forEach(function (pair) {
    pair[0].nodeValue = TEXTS[code][pair[1].trim().replace(/\s+/g, " ")] || pair[1];
  });
  document.documentElement.lang = code;
}
speak([].slice.call(navigator.languages || [navigator.language]));
if (matchMedia(WANTS_CONTRAST).matches) document.documentElement.className = "light";
