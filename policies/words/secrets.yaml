# What redaction and the `secret` condition take for a secret.
lines:
  # These count at the end of a longer word too, as in `PGPASSWORD`.
  password_endings: >
    password passwd passphrase secret mnemonic storepass keypass sshpass dbpass requirepass
    masterauth
  token_endings: token apikey accesskey secretkey privatekey authkey authorization cookie sessid
  # These are passwords in `DB_PASS`, and ordinary words in prose.
  short_passwords: pass pwd pw psk
  # Parts of a name that are also words in prose.
  likely: >
    auth credential credentials creds cookies passwords passcode pat jwt bearer otp totp pin cvv
    salt pepper
  # Under these, only a value that looks generated is a secret.
  possible: key keys tokens secrets sig signature session sid hmac dsn code
  # What makes a `key` a credential for certain, and what makes it none.
  secret_keys: >
    api access secret private priv auth account master signing encryption license app client
    subscription shared service admin session deploy
  plain_keys: >
    public pub primary foreign sort sorting partition cache host hot order group unique idempotency
    object s3 map
  # A name that ends in one of these describes a secret and doesn't hold it.
  about_secrets: >
    file files path paths dir directory folder name names id ids url uri endpoint host port user
    username type kind mode method provider helper command cmd env var stdin fd length len size
    count limit usage ttl timeout expiry expires enabled required prompt policy store header prefix
    format sock ref arn region version
  # Prefixes that start nothing but tokens.
  prefixes: >
    ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- gldt- glrt- glptt- glcbt- sk-ant- sk-proj-
    sk-svcacct- sk-admin- sk-or-v1- sk_live_ sk_test_ rk_live_ rk_test_ whsec_ xoxa- xoxb- xoxc-
    xoxd- xoxe- xoxe. xoxp- xoxr- xoxs- xapp-1- AKIA ABIA ACCA AIza ya29. GOCSPX- pypi-Ag dckr_pat_
    dop_v1_ doo_v1_ dor_v1_ shpat_ shpss_ shpca_ shppa_ sq0atp- sq0csp- hvs. hvb. hvr. lin_api_
    ATATT ATBB PMAK- NRAK- glsa_ sntrys_ sntryu_ tskey- dp.pt. dp.st. pscale_tkn_ pscale_pw_
    sb_secret_ AGE-SECRET-KEY-1 xkeysib- rubygems_ lsv2_ nvapi- fm2_ cfpat- CFPAT- figd_ hrku- HRKU-
    LS0tLS1CRUdJTi
  # Prefixes that also start ordinary names, such as `npm_config_cache`.
  short_prefixes: >
    sk- sk_ npm_ hf_ gsk_ xai- r8_ re_ pplx- key- secret_ ntn_ sbp_ pul- glc_ nfp_ phx_ ops_ SG.
    ASIA eyJ dapi
  # What comes before the credential in an `Authorization` header.
  schemes: bearer basic token digest negotiate ntlm apikey bot oauth key
  # After one of these, a name and its value have only a space between them.
  setters: set setenv setx config -x -gx --global
  # The same, where the value is not a plain word.
  adders: add put create update store
  # Functions whose last string is a password, though their names don't say so.
  password_calls: >
    login authenticate signIn sign_in simple_bind_s HTTPBasicAuth HTTPDigestAuth BasicAuth
    SetBasicAuth NetworkCredential hashpw checkpw crypt hashSync compareSync bcrypt bcrypt.hash
    bcrypt.compare argon2.hash password_hash generate_password_hash
  # A function with one of these in its name takes a secret's name, not its value.
  getters: >
    get read load fetch find lookup has is delete remove require resolve prompt ask next peek
    expect new test access describe parse
  # Functions that type into a form's field.
  fillers: fill type send_keys sendKeys setValue pressSequentially fill_in typeText
  # The fields of a tool's input that describe a form's field or a setting, and those that fill it.
  field_labels: >
    name Name key Key element selector label field placeholder locator target id type variable
  field_values: value values text keys input string
  # Values that everyone uses, and that also name users, images and databases.
  stock_passwords: >
    password passwd pass secret admin root test testing user guest demo default local development
    postgres postgresql mysql mariadb mongo redis rabbitmq minio minioadmin elastic grafana neo4j
    docker token changeit
  # With one of these in its name, a token or key opens nothing. It is still redacted.
  handles: >
    page pagination continuation cursor marker sync resume request idempotency lock change
    lifecycle csrf xsrf nonce salt signature ciphertext encrypted hash digest public publishable
  # A value with one of these in it, in any letter case, stands in for a secret.
  placeholder_words: >
    example sample dummy fake placeholder changeme change_me change-me replace redacted your_ your-
    _here -here notreal not-real not_real invalid deadbeef xxxxx
  # Parts of the keys that manuals print: jwt.io's, Stripe's, GitHub's, Azurite's, Google's, OAuth's.
  published: >
    SflKxwRJSMeKKF2Q KMUFsIDTnFmyG3nM TJVA95OrM7E2cBab 4eC39HqLyjWDarjt BQokikJOvBiI2HlW 16C7e42F292c6912
    Eby8vdM02xNOcqFl C2y6yDjf5/R+ob0N DaGmWKa4JsXZ-HjG 2YotnFZFEjr1zCsi tGzv3JOkF0XG5Qx2 QWxhZGRpbjpvcGVu
    czZCaGRSa3F0Mzpn
  # With ports and bare URLs, the only values that are plainly no secret.
  plain_values: >
    true false yes no on off enabled disabled trace debug info notice warn warning error fatal critical
    verbose silent development dev test staging production prod local localhost 127.0.0.1 0.0.0.0
  # Programs that print every variable when they are given no name.
  environment_printers: env printenv set export declare typeset
  # A file whose name has these parts alone, `env` among them, holds real variables.
  env_file_parts: env local production prod staging development dev
  # Other files that are taken to hold a secret when git is told to add one by name.
  secret_files: >
    id_rsa id_ecdsa id_ed25519 master.key credentials.json .dev.vars .netrc .pgpass .pypirc
    .git-credentials
  # With those, the tracked files in which `git diff` and its kin may show a secret. A `*` stands for any text.
  telling_names: >
    .env .env.* *.env .npmrc *.pem *.key *.tfvars *.tfstate secret.* secrets.* credentials.* service-account*.json
    service_account*.json *-key.json kubeconfig
  # What is in these folders is made up for tests.
  fixture_folders: testdata fixtures __fixtures__ cassettes __snapshots__ node_modules vendor
  # Variables that agents set for the commands that they run, where no waiver is granted.
  agent_variables: >
    CLAUDE_CODE_CHILD_SESSION CODEX_THREAD_ID CODEX_SANDBOX CODEX_SANDBOX_NETWORK_DISABLED GEMINI_CLI
    COPILOT_CLI OPENCODE CURSOR_AGENT
  # URLs that are themselves credentials, from here on.
  webhooks: >
    hooks.slack.com/ discord.com/api/webhooks/ discordapp.com/api/webhooks/ api.telegram.org/bot
    hooks.zapier.com/hooks/ .webhook.office.com/

tables:
  # The flags that a secret follows, with or without a space, after each program or subcommand.
  secret_flags:
    mongo mongosh mongodump mongorestore mongoexport mongoimport twine cqlsh cypher-shell: -p
    useradd usermod unlock-keychain create-keychain login: -p
    sqlcmd bcp zip unzip ipmitool mosquitto_pub mosquitto_sub: -P
    redis-cli valkey-cli: -a AUTH auth
    ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami: -w
    add-generic-password add-internet-password: -w
    openssl: -k -K -hmac
    ssh-keygen: -N -P
    nuget: -k
    set: -b --body --value
    put-secret-value create-secret put-parameter: --value
  # The flag that a password is joined to. Alone, it prompts.
  joined_flag:
    mysql mysqldump mysqladmin mysqlimport mysqlsh mariadb mariadb-dump 7z 7za rar unrar: -p
  # What stands between a user's name and password, then the flags that take such a pair.
  login_flags:
    curl: ": -u -U --user --proxy-user"
    http https xh: ": -a"
    lftp: ", -u"
    smbclient rpcclient: "% -U --user"
