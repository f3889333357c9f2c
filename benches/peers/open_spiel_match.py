"""Plays a Gridling console against OpenSpiel's tree search, and prints the result as JSON."""

import json
import subprocess
import sys
import time

import pyspiel

SIMULATIONS = 1000
OTHELLO_PASS = 64
GAMES = {
    "four": "connect_four",
    "reversi": "othello",
    "gomoku": "gomoku",
    "plain-gomoku": "gomoku",
    "plain-hex": "hex(board_size=9)",
    "plain-breakthrough": "breakthrough(rows=6,columns=6)",
}
SIDES = {"reversi": 8, "gomoku": 15, "plain-gomoku": 15, "plain-hex": 9}


def command_for(game: str, state: pyspiel.State, action: int) -> str:
    if game == "four":
        return f"drop {action + 1}"
    if game == "plain-breakthrough":
        # Such as "a5b4", with rows counted from the bottom.
        name = state.action_to_string(action)
        return "move " + " ".join(f"{7 - int(name[at + 1])} {ord(name[at]) - ord('a') + 1}" for at in (0, 2))
    row, col = divmod(action, SIDES[game])
    return "pass" if game == "reversi" and action == OTHELLO_PASS else f"place {row + 1} {col + 1}"


def play(binary: str, game: str, number: int, seconds: list[float]) -> float:
    """Returns 1 if Gridling wins, and -1 if it loses. It starts the even games."""
    rules = pyspiel.load_game(GAMES[game])
    # These are the settings of OpenSpiel's own example: one rollout, UCT constant 2, and the solver on.
    evaluator = pyspiel.RandomRolloutEvaluator(1, number)
    peer = pyspiel.MCTSBot(rules, evaluator, 2.0, SIMULATIONS, 1000, True, number, False)
    state, our_seat = rules.new_initial_state(), number % 2
    call = [binary, "console", game, "--json", "--no-board", "--seed", str(number)]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as console:
        reply = json.loads(console.stdout.readline())
        while not state.is_terminal():
            commands = {command_for(game, state, action): action for action in state.legal_actions()}
            is_ours = state.current_player() == our_seat
            line = ":think hard" if is_ours else command_for(game, state, peer.step(state))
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
