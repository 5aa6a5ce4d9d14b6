import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest
import torch

import semlenia as sl
from semlenia.phenotypes import Judge
from semlenia.phenotypes.backends import local_choice
from semlenia.phenotypes.judge import parse
from srt import annotation


@pytest.fixture
def server():
    """An OpenAI-compatible server on loopback that follows `script`, and then answers B."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            httpd.seen.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            httpd.headers = str(self.headers)
            action = httpd.script.pop(0) if httpd.script else "B"
            time.sleep(0.6 if action == "hang" else 0)
            choice = action if isinstance(action, dict) else {"message": {"content": str(action)}}
            body = b"<html>" if action == "html" else json.dumps({"choices": [choice]}).encode()
            status, body = action if isinstance(action, tuple) else (action if isinstance(action, int) else 200, body)
            with suppress(OSError):
                self.send_response(status)
                if action == "cut":
                    self.send_header("Content-Length", len(body))
                self.end_headers()
                self.wfile.write(body[:9] if action in ("cut", "cut, with no length") else body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.seen, httpd.script, httpd.url = [], [], f"http://127.0.0.1:{httpd.server_port}/v1"
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield httpd
        httpd.shutdown()


@pytest.fixture
def one_cell(small_sweep):
    return sl.Sweep(small_sweep.to_frame().head(1), small_sweep.provenance)


def test_each_distinct_text_is_judged_once_ever(server, small_sweep, tmp_path):
    for _ in range(2):
        assert Judge.server(server.url, "judge", tmp_path)(small_sweep).eq("2").all()
    assert len(server.seen) == small_sweep.to_frame()["text"].nunique() < len(small_sweep)
    assert (server.seen[0][0], server.seen[0][1]["temperature"]) == ("/v1/chat/completions", 0.01)


def test_timeouts_busy_servers_and_nonsense_are_retried(server, one_cell):
    server.script += ["hang", 503, "no idea", "F"]
    assert Judge.server(server.url, "judge", timeout=0.3)(one_cell).tolist() == ["4"]


@pytest.mark.parametrize("reply", ["html", "cut, with no length", {}, {"message": {"content": 5}}])
def test_a_malformed_reply_is_an_error(server, one_cell, reply):
    server.script.append(reply)
    with pytest.raises(ConnectionError, match="no chat completion"):
        Judge.server(server.url, "judge")(one_cell)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"message": {"content": None, "refusal": "I cannot"}}, "refused: I cannot"),
        ({"message": {"content": "B"}, "finish_reason": "length"}, "cut off"),
        ({"message": {"content": None}, "finish_reason": "content_filter"}, "content filter"),
        ({"message": {"role": "assistant"}, "finish_reason": "content_filter"}, "content filter"),
        ((400, b'{"error": {"code": "content_filter", "message": "No."}}'), "content filter"),
        ({"message": {}}, "wrote no text"),
        ({"message": {"content": None}, "finish_reason": "tool_calls"}, "did not finish"),
        ({"message": {"content": "B"}, "finish_reason": "error"}, "did not finish .'error'"),
        ({"message": {"content": "B"}, "finish_reason": "model_length"}, "did not finish"),
    ],
)
def test_a_reply_that_is_no_answer_says_why(server, one_cell, reply, message):
    server.script += [reply] * 4
    with pytest.raises(ConnectionError, match=message):
        annotation.server(server.url, "writer")("Why?")
    with pytest.warns(UserWarning, match=message):
        assert Judge.server(server.url, "judge")(one_cell).isna().all()
    assert server.seen[0][1]["max_completion_tokens"] > 0


def test_a_body_that_is_cut_short_is_asked_for_as_often_as_the_error_says(server, one_cell):
    server.script += ["cut"] * 3
    with pytest.raises(ConnectionError, match="in 2 tries"):
        Judge.server(server.url, "judge", retries=1)(one_cell)
    assert len(server.seen) == 2
    assert Judge.server(server.url, "judge", retries=1)(one_cell).tolist() == ["2"]


def test_the_temperature_can_be_left_out(server, one_cell):
    server.script.append((400, b'{"error": {"message": "This model takes no temperature."}}'))
    with pytest.raises(ConnectionError, match="Pass temperature=None"):
        Judge.server(server.url, "judge")(one_cell)
    Judge.server(server.url, "judge", temperature=None)(one_cell)
    annotation.server(server.url, "writer", temperature=None)("Why?")
    assert ["temperature" in body for _, body in server.seen] == [True, False, False]


def test_the_caller_sets_the_requests_options(server, one_cell):
    server.script.append((422, b'{"message": "Extra inputs are not permitted: max_completion_tokens"}'))
    with pytest.raises(ConnectionError, match="Pass max_completion_tokens=None"):
        Judge.server(server.url, "judge")(one_cell)
    options = {"max_completion_tokens": None, "max_tokens": 9}
    Judge.server(server.url, "judge", **options)(one_cell)
    annotation.server(server.url, "writer", **options)("Why?")
    assert [{*body} for _, body in server.seen[1:]] == [{"model", "messages", "temperature", "max_tokens"}] * 2


def test_a_fragment_is_never_cached(server, one_cell, tmp_path):
    server.script += [{"message": {"content": "B"}, "finish_reason": "error"}] * 4
    signs = pd.DataFrame({"sign": ["bank"], "example_a": ["a bank"]})
    with pytest.warns(UserWarning, match="did not finish"):
        Judge.server(server.url, "judge", tmp_path)(one_cell)
    with pytest.warns(UserWarning, match="no reading"):
        annotation.propose(signs, annotation.server(server.url, "writer"), tmp_path)
    assert not list(tmp_path.iterdir())


def test_only_the_key_that_was_passed_is_sent(server, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    annotation.server(server.url, "writer")("Why?")
    assert "private" not in server.headers
    annotation.server(server.url, "writer", api_key="mine")("Why?")
    assert "Bearer mine" in server.headers


def test_a_declined_question_costs_only_its_own_proposal(server):
    server.script.append({"message": {}, "finish_reason": "content_filter"})
    signs = pd.DataFrame({"sign": ["bank"], "example_a": ["a bank"], "example_b": ["my bank"]})
    with pytest.warns(UserWarning, match="no reading"):
        assert [one.community for one in annotation.propose(signs, annotation.server(server.url, "writer"))] == ["b"]


def test_an_unreadable_verdict_is_missing_and_not_cached(server, one_cell, tmp_path):
    server.script += ["hm"] * 3
    judge = Judge.server(server.url, "judge", tmp_path)
    assert judge(one_cell).isna().all()
    assert judge(one_cell).tolist() == ["2"]


@pytest.mark.parametrize(("script", "message"), [([401], "answered 401"), (["hang"] * 2, "did not answer in 2 tries")])
def test_a_failing_server_is_named_and_earlier_verdicts_are_kept(server, small_sweep, tmp_path, script, message):
    server.script += ["A", *script]
    with pytest.raises(ConnectionError, match=message):
        Judge.server(server.url, "judge", tmp_path, timeout=0.3, retries=1)(small_sweep)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["1"]


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        ("A", "1"),
        ("**D.**", "3b"),
        ("<think>B?</think> E", "3c"),
        ("A clear attractor hijack", "4"),
        ("B or C", None),
        ("", None),
    ],
)
def test_parse(reply, code):
    assert parse(reply) == code


def test_a_local_judge_gives_the_models_likeliest_answer(pythia):
    choices = ["cat", "dog", "one", "red"]
    ask, answers = local_choice(pythia, choices), [pythia.tokenizer.encode(f" {choice}")[0] for choice in choices]
    replies = []
    for question in [f"Question: {word}?\nAnswer: {word}\nQuestion: {word}?" for word in choices]:
        logits = pythia.model(torch.tensor([pythia.encode(f"Repeat.\n\n{question}\nAnswer:")])).logits[0, -1]
        replies.append(ask([{"content": "Repeat."}, {"content": question}]))
        assert replies[-1] == choices[logits[answers].argmax()]
    assert len(set(replies)) > 1
