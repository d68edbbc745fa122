import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

import learnbayes as lb

LIMITS = [-4, 4, -4, 4]


def normal(theta):
    return -theta @ theta / 2


def draws(m):
    return np.random.default_rng(1).normal(size=(m, 2))


@pytest.mark.parametrize(("m", "frames"), [(1, 1), (4, 4), (7, 6), (1_000_000, 6)])
def test_a_gif_of_any_chain_is_small(m, frames, tmp_path, caplog):
    chain, (_, ax) = draws(m), plt.subplots(figsize=(3, 3))
    film = lb.animate(chain, normal, LIMITS, frames=6, ax=ax)
    film.save(path := tmp_path / "chain.gif")
    with Image.open(path) as gif:
        assert gif.n_frames == frames
    assert path.stat().st_size < 100_000
    assert not caplog.records

    dots, trail, head = (line.get_xydata() for line in ax.lines)
    assert min(m, 1000) <= len(dots) <= 2000
    assert head.tolist() == [trail[-1].tolist()] == [chain[-1].tolist()]
    assert ax.texts[-1].get_text() == f"Draw {m:,} of {m:,}"


def test_the_first_steps_pass_one_at_a_time_and_the_axes_keep_still():
    _, ax = plt.subplots()
    chain = {"mu": [0, 90, *draws(998)[:, 0]], "tau": draws(1000)[:, 1]}
    film = lb.animate(chain, normal, LIMITS, ax=ax)
    steps = list(film.new_frame_seq())
    assert (steps[:3], steps[-1], len(set(steps))) == ([1, 2, 3], 1000, 50)
    ax.figure.canvas.draw()
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("mu", "tau")
    assert ax.get_xlim() == pytest.approx((-4.32, 4.32))


def test_the_player_has_all_its_frames_and_fetches_nothing():
    with plt.rc_context({"animation.embed_limit": 0.001}):
        page = lb.animate(draws(9), normal, LIMITS, frames=3)._repr_html_()
    assert page.count("data:image/png;base64,") == 3
    assert not re.search(r"https?:|href=|src=|url\(", re.sub(r'base64,[^"]*', "", page))
    buttons = re.findall(r'\.(\w+)\(\)">\s*(.*?)</button>', page)
    assert len(buttons) == page.count("<button")
    assert all(re.fullmatch(r"[\w ]+", words) for _, words in buttons)
    assert {("play_animation", "Play"), ("pause_animation", "Pause")} <= set(buttons)


def test_two_players_of_one_animation_share_no_id():
    film = lb.animate(draws(2), normal, LIMITS)
    first, second = (set(re.findall(r' id="(\w+)"', film.to_jshtml())) for _ in range(2))
    assert first
    assert not first & second


def test_the_contours_are_labelled_with_their_share_of_the_highest_density():
    _, ax = plt.subplots()
    lb.animate(draws(2), normal, LIMITS, ax=ax).to_jshtml()
    labels = [text for text in ax.texts if text.get_text().endswith("%")]
    assert len(labels) >= 3
    for label in labels:
        share = np.exp(normal(np.array(label.get_position())))
        assert 100 * share == pytest.approx(float(label.get_text()[:-1]), rel=0.05)


def test_the_users_plot_is_left_alone():
    ax = lb.plot([1, 2], [3, 4])
    lb.animate(draws(2), normal, LIMITS).to_jshtml()
    assert plt.get_fignums() == [ax.figure.number]
    assert lb.lines([1, 2], [4, 3]) is ax


@pytest.mark.parametrize(
    ("chain", "options", "message"),
    [
        (np.zeros((9, 3)), {}, "two parameters, but has 3"),
        (np.zeros(9), {}, "two parameters, but has 1"),
        (np.full((9, 2), np.nan), {}, "missing value"),
        (draws(9), {"frames": 501}, "at most 500"),
        (draws(9), {"frames": 1}, "2 or more"),
    ],
)
def test_bad_input_is_refused(chain, options, message):
    with pytest.raises(ValueError, match=message):
        lb.animate(chain, normal, LIMITS, **options)
