"""The form's script and the grader read one block."""

from grader import course
from grader.marking.blocks import read_block, split_blocks
from tests.node import in_node


def test_the_form_reads_a_block_as_the_grader_does_or_not_at_all():
    regular = ["mae_a = 1", "mae_a=5/4 = 1.25\r\n\n  rmse_a =  2 ", "# mine\nrmse_a = $2,500", ""]
    irregular = ["mae_a =\n1", "mae_a = 1\nmae_a = 2", "MAE A: 1", "mae_a = 1\u20282", "mse = 1"]
    irregular += ["mae_a = 1\n%%answer example3", "mae_a = 1\n= 2"]
    texts = [f"%%answer practice3\n{body}" for body in regular + irregular]
    readings = in_node(
        "apps/form/block.js",
        """texts => texts.map(text => {
            const layout = {header: "%%answer practice3", names: ["mae_a", "rmse_a"]};
            const values = read(text, layout)?.values;
            return values && [Object.fromEntries(values), write(text, layout, "rmse_a", "7\\n8")];
        })""",
        texts,
    )

    def graded(text):
        answers = read_block(*split_blocks(text), course.question("practice3")).answers
        return {name: answers.get(name, "") for name in ("mae_a", "rmse_a")}

    assert readings[len(regular) :] == [None] * len(irregular)
    for text, (values, written) in zip(texts, readings[: len(regular)], strict=False):
        assert values == graded(text)
        assert graded(written) == values | {"rmse_a": "7 8"}
