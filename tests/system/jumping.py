"""`tablee`, in a process whose clock SIGUSR1 sets back an hour, and SIGUSR2 sets forward as much."""

import signal
import time

import time_machine

from config.command import main

if __name__ == "__main__":
    with time_machine.travel(time.time()) as traveller:
        signal.signal(signal.SIGUSR1, lambda *_: traveller.shift(-3600))
        signal.signal(signal.SIGUSR2, lambda *_: traveller.shift(3600))
        main()
