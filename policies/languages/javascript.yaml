same:
  fs/promises fs.promises fs-extra graceful-fs fs.default: fs
  path/posix path.posix path.default: path
  global globalThis window: ""
  process.mainModule module: ""
  https: http
  tls: net
  node-fetch undici.fetch: fetch
  shelljs: shell
  mysql2 mysql2/promise: mysql
properties:
  keep: [process.env Bun.env Deno.env -> Environment, mongoose.connection Mongo.* -> Mongo, String.href(self)]
  read: ["Dotenv.{parsed,contents}(path=.env)"]
  file-path: [String.pathname(self)]
  arguments: [process.argv Bun.argv]
  input: [process.stdin -> Reader]
  interpreter: [process.execPath]
  script: [__filename import.meta.filename]
  script-folder: ["__dirname import.meta.{dirname,dir}"]
  file-url: [import.meta.url]
  main: [require.main]
  is-main: [import.meta.main]
  name: ["{String,List}.length process.pid String.{status,statusCode,ok}"]
functions:
  run: ["child_process.{spawn,spawnSync} shell.exec Bun.{spawn,spawnSync,$} zx.$ $ Deno.{run,Command} execa{,.execa,.execaSync}"]
  capture: ["child_process.{exec,execFile}{,Sync}"]
  evaluate: ["eval Function vm.{runInThisContext,runInNewContext,runInContext,Script}"]
  open: ["fs.open{,Sync}(path flags)"]
  read: ["fs.{readFile,readJson}{,Sync} fs.createReadStream Deno.read{,Text}File{,Sync} Bun.file shell.cat(path)"]
  write: ["fs.{writeFile,outputFile,writeJson}{,Sync} Deno.write{,Text}File{,Sync} Bun.write", fs.createWriteStream(path) -> Writer]
  append: ["fs.appendFile{,Sync}", "Writer.{write,end,writeFile}(self data)"]
  change: ["fs.{chmod,chown,truncate,mkdir}{,Sync}"]
  delete: ["fs.{rm,rmdir,unlink}{,Sync} Deno.remove{,Sync}"]
  delete-tree: ["fs.{remove,emptyDir}{,Sync} rimraf{,.sync,.rimraf,.rimrafSync}"]
  copy: ["fs.{cp,copy,copyFile}{,Sync} Deno.copyFile{,Sync}"]
  move: ["fs.{rename,move}{,Sync} Deno.rename{,Sync}"]
  link: ["fs.{symlink,link}{,Sync}"]
  fetch:
    - fetch got ky axios {axios,got,ky}.{get,post,put,patch,delete,head,request} WebSocket
    - http.{get,request} -> Request
    - "{Request,Socket}.{write,end}(self)"
  client: [axios.create got.extend -> axios]
  connect: ["net.{connect,createConnection} Socket.connect Deno.connect -> Socket"]
  print: ["console.{log,error,warn,info,debug,dir,table} process.{stdout,stderr}.write"]
  exit: [process.exit Deno.exit]
  chdir: [process.chdir Deno.chdir]
  import: [require import process.getBuiltinModule]
  keep:
    - better-sqlite3 sqlite3.Database sqlite.DatabaseSync bun:sqlite.Database(file) -> Sqlite
    - String dotenv.parse path.normalize util.promisify Object.freeze Promise.{resolve,all} gql graphql-tag drizzle-orm.sql{,.raw}
    - String.toString(self)
  decode: ["atob Buffer.from String.from{CharCode,CodePoint} decodeURIComponent unescape zlib.{gunzip,inflate}Sync", net.Socket -> Socket]
  name:
    - Date.now Number parseInt Math.{random,floor,round} crypto.randomUUID fs.{readdir,exists}{,Sync} String.{includes,startsWith,endsWith}
    - dotenv.{config,configDotenv} @dotenvx/dotenvx.config -> Dotenv
    - pg.{Pool,Client} postgres mysql.{createConnection,createPool} knex sequelize.Sequelize @prisma/client.PrismaClient -> Database
    - Database.{connect,getConnection,promise}(self) -> Database
    - ioredis ioredis.Redis redis.createClient Redis.connect -> Redis
    - mongodb.MongoClient mongodb.MongoClient.connect mongoose.connect Mongo.{connect,db,collection} -> Mongo
  resolve: [path.resolve]
  join-path: [path.join]
  join: [List.join(self separator)]
  split: [String.split(self separator limit)]
  replace: ["String.{replace,replaceAll}(self old new)"]
  trim: ["String.{trim,trimEnd,trimStart}(self)"]
  lower: [String.toLowerCase(self)]
  json: [JSON.stringify]
  slice: ["{List,String}.slice(self start end)"]
  push: ["List.{push,add}(self)"]
  prepend: [List.unshift(self)]
  pop: [List.pop(self)]
  shift: [List.shift(self)]
  reverse: [List.reverse(self)]
  disturb: ["List.{sort,splice,fill,delete,clear}(self)"]
  items: [Array.from]
  keys: [Object.keys]
  reorder: [Set]
  concat: [List.concat(self)]
  pick: ["List.{find,findLast,at}(self)"]
  contains: [List.includes(self value)]
  merge: [Object.assign]
  new-map: [Object.fromEntries]
  values: [Object.values]
  each: ["Any.{forEach,map,flatMap}"]
  filter: [Any.filter]
  then: [Any.then(self)]
  apply: [setTimeout setInterval(function delay), setImmediate process.nextTick(function), "Function.{call,apply}(self this)"]
  partial: [Function.bind(self this)]
  subcommand: [Any.command]
  dispatch: [Any.action]
  listen:
    - Any.{get,post,put,patch,delete,all,use,route,tool,registerTool,setRequestHandler} http.createServer Bun.serve Deno.serve
    - describe it test {test,vitest,bun:test}.* process.on Deno.test
  pairs: [Object.entries]
  parent: [path.dirname]
  file-name: [path.basename]
  url: [URL url.URL]
  file-url: [url.pathToFileURL]
  file-path: [url.fileURLToPath]
  glob: ["fs.glob{,Sync} glob.{sync,globSync}"]
  home: [os.homedir]
  folder: [process.cwd Deno.cwd]
  temp-folder: [os.tmpdir]
  temporary: ["fs.mkdtemp{,Sync} Deno.makeTempDir{,Sync}"]
  variable: [Environment.get]
  sql: ["Any.{query,execute,unsafe,raw,$executeRaw,$executeRawUnsafe,$queryRawUnsafe}"]
commands:
  usql -c $1: ["Database.{query,execute,none,unsafe,raw,$executeRawUnsafe,$queryRawUnsafe}(sql)"]
  sqlite3 $1 $2: ["Sqlite.{exec,run,prepare,query}(self sql)"]
  # A service's own client. The `wording` pack judges the method's name.
  client $1:
    - Any.{deleteBucket,deleteTable,deleteDatabase,deleteCluster,deleteCollection,deleteIndex}(method)
    - "@aws-sdk/client-{s3,dynamodb,rds,cloudformation}.Delete{Bucket,Objects,Table,DBInstance,DBCluster,Stack}Command(method)"
  client delete-recursively: [Any.recursiveDelete]
  redis-cli $1: ["Redis.{flushall,flushdb}(method)"]
  mongosh --eval db.drop(): ["Mongo.{drop,dropDatabase,dropCollection}", Any.dropDatabase]
  mongosh --eval db.deleteMany($1): ["Mongo.{deleteMany,updateMany}(filter)", Any.deleteMany(filter)] # Prisma's and Mongoose's models
