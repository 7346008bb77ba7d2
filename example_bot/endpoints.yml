action_endpoint:
  url: http://127.0.0.1:5055/webhook
  enable_selective_domain: true # the domain is large, and one action reads it

nlg:
  type: rasa_nluxfer.ReplyGenerator
