resilience4j.circuitbreaker:
  instances:
    billing:
      waitDurationInOpenState: 5s
resilience4j:
  retry:
    configs:
      default:
        max-attempts: 4
        wait-duration: 100
      patient:
        waitDuration: 2s
        enableExponentialBackoff: true
        exponentialBackoffMultiplier: 2
        exponentialMaxWaitDuration: PT10S
    instances:
      billing:
        baseConfig: patient
        maxAttempts: 6
      search:
        retryExceptions:
        - java.io.IOException
  timelimiter.instances.billing.timeoutDuration: 3s
