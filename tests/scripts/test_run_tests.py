"""The order of the phases of ./dev test, and what a failure does."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
from run_tests import Phase, run_all


def test_a_failure_is_shown_and_skips_only_what_needs_it(tmp_path, capsys):
    failed = run_all([Phase("broken", f"sleep 0.1; touch {tmp_path}/first; echo the cause; exit 3"),
                      Phase("needs it", f"touch {tmp_path}/wrong", needs=("broken",)),
                      Phase("waits for it", f"test -f {tmp_path}/first && echo hidden", after=("broken",))], tmp_path)
    assert failed == ["broken", "needs it"] and not (tmp_path / "wrong").exists()
    printed = capsys.readouterr().out
    assert "the cause" in printed and "hidden" not in printed and printed.count("s of processor time") == 2


def test_phases_overlap(tmp_path):
    def meet(own, other):
        return Phase(own, f"cd {tmp_path}; touch {own}; timeout 60 sh -c 'until test -f {other}; do sleep 0.01; done'")
    assert not run_all([meet("a", "b"), meet("b", "a")], tmp_path)
