#!/usr/bin/env python3
"""Digs by itself, as driver.c does. Usage: driver.py [PORT]"""
import math
import socket
import sys
import time

CYCLE = [(0, 14, -45, -15), (0, 2, -42, -25), (0, 6, -66, -68),
         (0, 27, -72, -120), (43, 31, -62, -128), (36, 30, -62, -15)]
address = ("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 9000)
sender, start = socket.socket(type=socket.SOCK_DGRAM), time.monotonic()
while True:
    now = time.monotonic() - start
    step, share = int(now / 2.5), (1 - math.cos(math.pi * (now / 2.5 % 1))) / 2
    swing, *arm = (a + (b - a) * share for a, b in zip(CYCLE[step % 6], CYCLE[(step + 1) % 6]))
    row = (now, min(swing, 40), *arm, (swing > 28) + (swing >= 40))
    sender.sendto(",".join(map(str, row)).encode(), address)
    time.sleep(1 / 60)
