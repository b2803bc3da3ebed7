// Rings, counts down, speaks to a screen reader, and keeps the screen on.

const LINES_KEPT = 30

let audio, deadline

// A page may make a sound only after it has been touched.
addEventListener("click", () => (audio ??= new AudioContext()).resume())

export function ring() {
  if (!audio) return
  navigator.vibrate?.(120)
  const tone = new OscillatorNode(audio, { frequency: 660 })
  const volume = new GainNode(audio, { gain: 0.12 })
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.4)
  tone.connect(volume).connect(audio.destination)
  tone.start()
  tone.stop(audio.currentTime + 0.4)
}

function showSeconds() {
  const left = Math.max(0, Math.ceil((deadline - performance.now()) / 1000))
  const text = deadline ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : ""
  for (const element of document.querySelectorAll("[data-countdown]")) {
    if (element.textContent !== text) element.textContent = text
  }
}

setInterval(showSeconds, 250)

export function countDown(seconds) {
  deadline = seconds === null ? undefined : performance.now() + 1000 * seconds
  showSeconds()
}

export function speak(lines) {
  const region = document.getElementById("spoken")
  for (const line of lines) {
    region.append(Object.assign(document.createElement("p"), { textContent: line }))
  }
  while (region.childElementCount > LINES_KEPT) region.firstChild.remove()
}

// Browsers allow that only over HTTPS, and may refuse.
export function keepAwake() {
  const request = () => document.hidden || navigator.wakeLock?.request().catch(() => {})
  addEventListener("visibilitychange", request)
  request()
}
