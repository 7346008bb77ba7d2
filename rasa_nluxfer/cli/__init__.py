"""The `rasa-nluxfer` command, a file for each verb."""
