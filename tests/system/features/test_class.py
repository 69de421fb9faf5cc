import asyncio

import pytest

from tests.harness.lesson import hold_lesson
from tests.harness.site import Site
from tests.system.probes import assert_clean


@pytest.mark.thorough
def test_28_pupils_behind_one_address_play_at_seven_kezao_tables_at_once(tmp_path):
    with Site(tmp_path, TABLEE_RATE_LIMITS="on") as site:
        (teacher,) = site.players(1, moderator=True)
        waits, ranked = asyncio.run(asyncio.wait_for(hold_lesson(site, teacher.name, 28, throws=2), 300))
    assert ranked == 7
    assert len(waits) >= 28
    assert_clean(site.log)
