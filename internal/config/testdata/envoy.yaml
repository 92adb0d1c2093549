virtual_hosts:
- name: shop
  domains: ["*"]
  retry_policy: &usual
    retry_on: 5xx
    num_retries: 2
    per_try_timeout: 1s
  routes:
  - match: {prefix: /cart}
    route:
      cluster: cart
      timeout: 5s
  - match: {prefix: /old}
    redirect: {path_redirect: /cart}
  - match: {prefix: /pay}
    route:
      cluster: pay
      timeout: 0s
      retry_policy:
        <<: *usual
        num_retries: 5
        retry_back_off:
          base_interval: 0.1s
          max_interval: {seconds: 1, nanos: 500000000}
        rate_limited_retry_back_off:
          reset_headers: [{name: Retry-After, format: SECONDS}]
