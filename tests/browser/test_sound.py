"""The sounds themselves, when they play, and the two switches."""

from gofish_core.hosts.web.script import script
from tests.browser import driving
from tests.browser.driving import press

RENDER = """async () => {
  const { TUNES, playTune } = %s, figures = {};
  for (const name in TUNES) {
    const audio = new OfflineAudioContext(1, 44100 * 3, 44100);
    playTune(audio, name);
    const wave = (await audio.startRendering()).getChannelData(0).map(Math.abs);
    const peak = wave.reduce((a, b) => Math.max(a, b));
    figures[name] = [peak, wave.findLastIndex((it) => it > 0.001) / 44100];
  }
  return figures;
}"""
LISTEN = """
  window.notes = 0, window.said = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
  speechSynthesis.getVoices = () => [];
  speechSynthesis.speak = ({ text }) => text && said.push(text);
"""


def test_every_sound_is_audible_gentle_and_short(page):
    figures = page.evaluate(RENDER % script("table/tunes"))
    assert figures.keys() == {"card", "splash", "catch", "right", "book", "win", "end"}
    for name, (peak, seconds) in figures.items():
        assert 0.03 < peak < 0.5, name
        assert 0.03 < seconds < 2, name


def test_a_sound_plays_once_and_the_switches_are_remembered(page, voila_server):
    def heard():
        return page.evaluate("[notes, said.splice(0), (notes = 0)].slice(0, 2)")

    def reload():
        page.reload()
        driving.idle(page)

    page.add_init_script(LISTEN)
    driving.visit(page, voila_server.voila("08_puzzles"))
    assert heard() == [0, []]
    press(page, "Cy for 7s")
    page.locator('.gf-table[data-sound="catch"]').wait_for()
    assert heard() == [4, []]  # two notes for the answer, and two for its catch
    driving.key(page, "i")
    assert heard() == [0, []]
    reload()
    driving.key(page, "i")
    assert heard() == [0, []]

    press(page, "Read aloud")
    assert "can't miss" in heard()[1][0]
    reload()
    heard()
    press(page, "Next")
    assert "must have a 9" in heard()[1][0]

    press(page, "Sound")
    reload()
    press(page, "Bo")
    assert heard() == [0, []]
    assert page.locator('[data-switch][aria-pressed="false"]').count() == 2
