"""Plays a Gridling console against OpenSpiel's tree search, and prints the result as JSON."""

import json
import subprocess
import sys
import time

import pyspiel

SIMULATIONS = 1000
OTHELLO_PASS = 64


def command_for(game: str, action: int) -> str:
    if game == "four":
        return f"drop {action + 1}"
    return "pass" if action == OTHELLO_PASS else f"place {action // 8 + 1} {action % 8 + 1}"


def play(binary: str, game: str, number: int, seconds: list[float]) -> float:
    """Returns 1 if Gridling wins, and -1 if it loses. It starts the even games."""
    rules = pyspiel.load_game({"four": "connect_four", "reversi": "othello"}[game])
    # These are the settings of OpenSpiel's own example: one rollout, UCT constant 2, and the solver on.
    evaluator = pyspiel.RandomRolloutEvaluator(1, number)
    peer = pyspiel.MCTSBot(rules, evaluator, 2.0, SIMULATIONS, 1000, True, number, False)
    state, our_seat = rules.new_initial_state(), number % 2
    call = [binary, "console", game, "--json", "--no-board", "--seed", str(number)]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as console:
        reply = json.loads(console.stdout.readline())
        while not state.is_terminal():
            commands = {command_for(game, action): action for action in state.legal_actions()}
            is_ours = state.current_player() == our_seat
            line = ":think hard" if is_ours else command_for(game, peer.step(state))
            began = time.perf_counter()
            print(line, file=console.stdin, flush=True)
            reply = json.loads(console.stdout.readline())
            assert reply["ok"], reply
            if is_ours:
                seconds.append(time.perf_counter() - began)
            state.apply_action(commands[reply["result"] if is_ours else line])
    result = state.returns()[our_seat]
    assert reply["winner"] == {1: our_seat + 1, 0: 0, -1: 2 - our_seat}[result], reply
    return result


def main() -> None:
    binary, game, *numbers = sys.argv[1:]
    seconds: list[float] = []
    results = [play(binary, game, int(number), seconds) for number in numbers]
    print(json.dumps([results, seconds]))


main()
