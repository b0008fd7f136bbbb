from evaluations.freezing import PlanForm
from evaluations.methods import Method

METHOD = Method(plan_form=PlanForm)
