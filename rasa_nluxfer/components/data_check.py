"""Faults in the training data that must stop a training before its slow part."""

from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.project.data_faults import example_faults, refuse_too_many, regex_faults
from rasa_nluxfer.project.messages import labelled_messages, to_example


def check_training_data(data: TrainingData) -> None:
    examples = [to_example(message) for message in labelled_messages(data)]
    refuse_too_many(sum(not example.made_by for example in examples))
    faults = [fault for example in examples for fault in example_faults(example)]
    faults += [fault for regex in data.regex_features for fault in regex_faults(regex["name"], [regex["pattern"]])]
    if faults:
        raise UserError("\n".join(faults))
