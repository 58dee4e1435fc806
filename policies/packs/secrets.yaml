version: 1
rules:
  - id: secrets/env-file
    verdict: deny
    read: [.env, .env.*, ~/.ssh, ~/.aws/credentials]
    except: [.env.example, "*.pub"]
    when: { to: [screen, network] }
