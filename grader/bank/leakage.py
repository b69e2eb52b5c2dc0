from grader.marking import Question

QUESTIONS: tuple[Question, ...] = ()
