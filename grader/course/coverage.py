"""The course as a whole: the questions that sample it, its length, and what it leaves out."""

# Short ones, from all four parts, in reading order.
DIAGNOSTIC_TYPES = (
    "what-must-match",
    "rates-from-table",
    "mae-and-rmse",
    "spot-the-leak",
    "reading-a-test",
    "break-even",
    "choosing-complexity",
    "reading-a-residual-plot",
    "which-model",
)
# The minutes of the chapters that take much longer than the rest.
LONG_CHAPTERS = {"case": 50, "validation": 30, "likelihood": 35, "writing": 80}

NOT_COVERED = """\
**What this workbook does not cover.** It covers one skill that runs through Exam PA: evaluating, \
comparing and choosing models. That is only part of the syllabus. For each of the exam's five \
topics, you will need other materials for the following:

- **Problem definition:** descriptive, predictive and prescriptive analytics, and turning a vague \
question into one that data can answer.
- **Data exploration and visualization:** types of data and variables, data design, and graphs of \
one or two variables.
- **Data transformations and unsupervised learning:** creating features, principal components, and \
*K*-means and hierarchical clustering.
- **Generalized linear models:** how they are fitted, offsets and weights, and interpreting \
coefficients and interactions.
- **Tree-based models:** how trees, random forests and boosted models are built.

The syllabus can change, so check the one for your exam date."""
