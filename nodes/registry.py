"""Every node type's behaviour, by its model."""

from nodes import commerce, control, customer, data, dialler, outreach, people, talk
from nodes.visit import Runners

RUNNERS: Runners = {
    model: run
    for group in (control, talk, outreach, customer, commerce, people, dialler, data)
    for model, run in group.RUNNERS.items()
}
