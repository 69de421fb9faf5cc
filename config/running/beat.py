"""Celery's scheduler, made to go on when the clock is set back."""

from typing import Any

from celery import beat


class Scheduler(beat.Scheduler):
    def tick(self, *args: Any, **kwargs: Any) -> Any:
        """Celery would wait until the clock had caught up with each task's last run."""
        now = self.app.now()
        if ahead := [entry for entry in self.schedule.values() if (entry.last_run_at or now) > now]:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        return super().tick(*args, **kwargs)
