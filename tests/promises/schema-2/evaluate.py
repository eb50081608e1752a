from loreleyd import EvalFail, EvalPass


def plugin(context):
    text = (context.worktree / "number").read_text().strip()
    print(f"Read {text!r}")
    if not text.isdigit():
        return EvalFail("test", "That is no number", details=text)
    return EvalPass("A number", metrics={"number": int(text)})
