from xml.etree import ElementTree

from gofish_core.render.charts import Frame, Level, line_chart


def test_the_ticks_set_the_scale_and_a_share_beyond_them_stops_at_the_edge():
    chart = line_chart(
        "Wins",
        Frame(200, 100),
        [(0, 0.9), (0.5, 0.5), (1, 0.1)],
        {0: "start", 1: "end"},
        (0.3, 0.5, 0.7),
        levels=[Level("rival", "<b>par", 0.4)],
    )
    svg = ElementTree.fromstring(chart)
    assert svg.find("polyline").get("points") == "0,0.0 100.0,50.0 200,100.0"
    assert svg.find("g/path").get("d") == "M0 75.0h200"
    assert [it.text for it in svg.iter("text")] == ["30%", "50%", "70%", "start", "end", "<b>par"]
