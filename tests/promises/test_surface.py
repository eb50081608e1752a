from tests.promises import settings_page, surface

ADVICE = "run `python -m tests.promises.surface`"


def test_nothing_that_was_promised_is_gone():
    assert sorted(surface.promised() - surface.current()) == []


def test_whatever_is_new_has_been_recorded():
    assert sorted(surface.current() - surface.promised()) == [], ADVICE


def test_the_page_of_settings_follows_the_code():
    assert settings_page.PAGE.read_text() == settings_page.page(), ADVICE


def test_every_command_and_flag_is_in_the_manual():
    page = settings_page.PAGE.with_name("commands.md").read_text()
    words = {word for line in surface.flags() for word in line.split()[2:]}
    assert sorted(word for word in words if word.lower() not in page.lower()) == []
