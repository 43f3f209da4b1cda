"""Plays seat 1 of hold'em against two of its bots: python3 agent.py examples/holdem"""
import json
import subprocess
import sys

env = subprocess.Popen(["moonhall", "env", sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def send(line):
    env.stdin.write(json.dumps(line).encode() + b"\n")
    env.stdin.flush()
    reply = json.loads(env.stdout.readline())
    if reply["refused"] or reply["state"] == "failed":
        sys.exit(reply["refused"] or reply["error"])
    return reply


def choose(view, ask):
    """Raises the least that it may with a pair in its hand, and otherwise calls."""
    first, second = view["private"]["1"]["cards"]
    moves = {move["key"]: move for move in ask["one_of"]}
    if first[0] == second[0] and "raise" in moves:
        return {"key": "raise", "value": moves["raise"]["number"]["min"]}
    return {"key": "call"}


for seed in range(5):
    game = send({"reset": {"players": 3, "bots": [2, 3], "seed": seed}})
    while game["state"] == "playing":
        me = game["seats"][0]
        game = send({"seat": 1, "value": choose(me["view"], me["asks"][0])})
    print("game", seed, "ended with the stacks", game["result"]["stacks"])
env.communicate()
