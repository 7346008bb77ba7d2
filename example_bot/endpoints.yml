action_endpoint:
  url: http://127.0.0.1:5055/webhook
  enable_selective_domain: true # the domain is large, so Rasa does not send it

nlg:
  type: rasa_nluxfer.ReplyGenerator

# For `python serve.py --workers 2`, start Redis and remove the # from these lines.
# tracker_store: {type: redis, url: 127.0.0.1, port: 6379, db: 0, record_exp: 3600}
# lock_store: {type: redis, url: 127.0.0.1, port: 6379, db: 1}
