"""Runs functions on threads of their own, all at once."""

import sys
import threading


def side_by_side(*jobs, rounds):
    """Calls each job at least `rounds` times, and until the others have had theirs too.

    Raises the first error of any.
    """
    start, errors, behind = threading.Barrier(len(jobs)), [], set(range(len(jobs)))

    def repeat(index):
        start.wait()
        try:
            for _ in range(rounds):
                jobs[index]()
            behind.remove(index)
            while behind and not errors:
                jobs[index]()
        except BaseException as error:
            errors.append(error)

    threads = [threading.Thread(target=repeat, args=(i,)) for i in range(len(jobs))]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        sys.setswitchinterval(interval)
    if errors:
        raise errors[0]
