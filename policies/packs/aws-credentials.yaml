# Made by tests/manuals/aws.py from the models of botocore 1.45.11.
version: 1
description: AWS operations whose response holds a credential, by the services' own models.
rules:
  - id: aws/returns-credential
    verdict: ask
    run:
      # By name, for operations that are newer than these models.
      - aws * {get,create,generate}-{,*-}{token,credentials,password,api-key,access-key}
      - aws account-access-runtime get-role-credentials
      - aws acm export-certificate
      - aws amplifygen3 get-api-key
      - aws amplifyuibuilder exchange-code-for-token|refresh-token
      - aws apigateway create-api-key|get-api-key|update-api-key
      - aws appmonetization create-billing-portal-session|create-subscription-checkout-session
      - aws athena create-presigned-notebook-url|get-session-endpoint
      - aws backup-external create-appliance|get-activation-credentials
      - aws bedrock start-trusted-access-program-account-application|start-trusted-access-program-organization-application|start-trusted-access-program-project-application
      - aws bedrock-agentcore get-resource-api-key|get-resource-oauth2-token|get-resource-payment-token|get-workload-access-token|get-workload-access-token-for-jwt|get-workload-access-token-for-user-id
      - aws chime create-bot|get-bot|list-bots|regenerate-security-token|update-bot
      - aws chime-sdk-meetings batch-create-attendee|create-attendee|create-meeting-with-attendees|get-attendee|list-attendees|update-attendee-capabilities
      - aws cloudformation register-type
      - aws cloudhsmv2 create-cluster|delete-cluster|describe-clusters|modify-cluster
      - aws cloudwatchomni get-space-credentials-for-organization|get-space-data-access
      - aws codeartifact get-authorization-token
      - aws codecatalyst create-access-token
      - aws codepipeline get-job-details|get-third-party-job-details|poll-for-jobs
      - aws cognito-identity get-credentials-for-identity|get-open-id-token|get-open-id-token-for-developer-identity
      - aws cognito-idp admin-initiate-auth|admin-respond-to-auth-challenge|create-user-pool-client|describe-user-pool-client|get-client-token|get-tokens-from-refresh-token|initiate-auth|respond-to-auth-challenge|update-user-pool-client
      - aws cognito-sync list-records
      - aws connect create-auth-code|create-participant|get-federation-token|start-assistant-contact|start-chat-contact|start-web-rtc-contact
      - aws connectparticipant create-participant-connection
      - aws credentialbroker get-api-key|get-o-auth-token|start-o-auth-session
      - aws datazone get-connection|get-environment-credentials
      - aws deadline assume-fleet-role-for-read|assume-fleet-role-for-worker|assume-queue-role-for-read|assume-queue-role-for-user|assume-queue-role-for-worker
      - aws devops-agent associate-service|update-association
      - aws ec2 attach-verified-access-trust-provider|create-key-pair|create-verified-access-trust-provider|create-vpn-connection|delete-verified-access-trust-provider|describe-verified-access-trust-providers|describe-vpn-connections|detach-verified-access-trust-provider|export-verified-access-instance-client-configuration|get-password-data|modify-verified-access-trust-provider|modify-vpn-connection|modify-vpn-connection-options|modify-vpn-tunnel-certificate|modify-vpn-tunnel-options
      - aws ecr get-authorization-token
      - aws ecr-public get-authorization-token
      - aws eks-auth assume-role-for-pod-identity
      - aws emr get-cluster-session-credentials|get-session-endpoint
      - aws emr-containers get-managed-endpoint-session-credentials
      - aws emr-serverless get-session-endpoint
      - aws gamelift create-build|get-compute-access|get-compute-auth-token|request-upload-credentials
      - aws glue get-session-endpoint
      - aws grafana create-workspace-api-key|create-workspace-service-account-token
      - aws iam create-access-key|create-service-specific-credential|create-virtual-mfa-device|list-virtual-mfa-devices|reset-service-specific-credential
      - aws invoicing get-procurement-portal-preference
      - aws iot create-keys-and-certificate|create-provisioning-claim
      - aws iot-managed-integrations create-provisioning-profile
      - aws iotsecuretunneling open-tunnel|rotate-tunnel-access-token
      - aws iotwireless associate-aws-account-with-partner-account
      - aws ivs-realtime create-ingest-configuration|create-participant-token|create-stage|get-ingest-configuration|update-ingest-configuration
      - aws ivschat create-chat-token
      - aws kinesis-video-signaling get-ice-server-config
      - aws kms decapsulate|decrypt|derive-shared-secret|encapsulate|generate-data-key|generate-data-key-pair|generate-random
      - aws lakeformation assume-decorated-role-with-saml|get-temporary-data-location-credentials|get-temporary-glue-function-credentials|get-temporary-glue-partition-credentials|get-temporary-glue-table-credentials
      - aws lexv2-models describe-bot-recommendation|start-bot-recommendation|update-bot-recommendation
      - aws license-manager create-token|get-access-token
      - aws lightsail create-bucket-access-key|create-container-service-registry-login|create-key-pair|download-default-key-pair|get-bucket-access-keys|get-instance-access-details|get-relational-database-master-user-password
      - aws marketplace-agreement get-agreement-entitlements
      - aws mediapackage rotate-channel-credentials|rotate-ingest-endpoint-credentials
      - aws mwaa create-cli-token|create-web-login-token
      - aws payment-cryptography export-key
      - aws payment-cryptography-data decrypt-data
      - aws pca-connector-scep create-challenge|get-challenge-password
      - aws pcs register-compute-node-group-instance
      - aws redshift get-cluster-credentials|get-cluster-credentials-with-iam|get-identity-center-auth-token
      - aws redshift-serverless get-credentials|get-identity-center-auth-token
      - aws route53domains retrieve-domain-auth-code|transfer-domain-to-another-aws-account
      - aws route53globalresolver create-access-token|get-access-token
      - aws s3api create-session
      - aws s3control get-data-access
      - aws secretsmanager batch-get-secret-value|get-random-password|get-secret-value
      - aws securityagent update-integration
      - aws signin create-bearer-token|create-oauth2-token|create-oauth2-token-with-iam|create-o-auth2-token-with-token-exchange
      - aws ssm create-activation|get-access-token
      - aws sso get-role-credentials
      - aws sso-oidc create-token|create-token-with-iam|register-client
      - aws sts assume-role|assume-role-with-saml|assume-role-with-web-identity|assume-root|get-delegated-access-token|get-federation-token|get-scoped-credentials|get-session-token|get-web-identity-token
      - aws wafv2 create-api-key
      - aws wickr get-oidc-info|get-opentdf-config|register-oidc-config|register-opentdf-config
      - aws workmail assume-impersonation-role
      - aws workspaces-thin-client create-environment|get-environment|list-environments|update-environment
    except:
      - aws * * help
      - aws * get-change-token
      - aws --generate-cli-skeleton
      - aws --endpoint-url=http://localhost:*|http://127.0.0.1:*
    when: { to: [screen, network] }
    class: C6
    reason: The response holds a credential.
    instead: Pass it with `$(…)` straight to the command that needs it.
    examples:
      match: [aws cognito-idp initiate-auth --auth-flow USER_PASSWORD_AUTH --client-id shop]
      miss: [aws cognito-idp list-users --user-pool-id shop]
