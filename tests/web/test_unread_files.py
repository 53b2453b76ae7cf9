from tests.web.support import sign_in
from tests.world import ORDINARY


def test_the_dashboard_names_what_stays_unread_and_what_was_passed_over(world, stranger):
    world.configure("never", model=False, platform=False)
    world.customers(ORDINARY[0])
    world.log.with_name("archive").symlink_to("unmounted")
    world.log.with_name("<b>.txt").write_text("Rotated each night.\n")
    world.round(), world.round()
    sign_in(stranger)
    page = stranger.get("/").text
    assert "archive: a link that cannot be followed" in page and "&lt;b&gt;.txt: shows no sign" in page
