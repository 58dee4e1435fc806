same:
  posixpath ntpath: os.path
  posix nt: os
  builtins __builtins__: ""
  urllib2 six.moves.urllib.request: urllib.request
  httpx: requests
  commands: subprocess
properties:
  keep:
    - os.environ -> Environment
    - django.db.connection -> Database
    - Mongo.* -> Mongo
    - Search.indices -> Indices
    - Any.objects -> Manager
    - AwsResource.{objects,object_versions,instances}(self) -> AwsResource
  arguments: [sys.argv]
  search-path: [sys.path]
  input: [sys.stdin sys.stdin.buffer -> Reader]
  interpreter: [sys.executable]
  parent: [Path.parent(self) -> Path]
  parents: [Path.parents(self) -> Path]
  file-name: [Path.name(self)]
  folder: [os.curdir]
  script: [__file__]
  name: ["Path.{stem,suffix}", "String.{returncode,status,status_code}"]
functions:
  run:
    - os.system pty.spawn asyncio.create_subprocess_{shell,exec} pexpect.{run,spawn}
    - subprocess.{run,call,check_call,Popen}(args)
  capture: ["os.popen(cmd)", "subprocess.{getoutput,getstatusoutput}(cmd)", subprocess.check_output(args)]
  exec: ["os.exec{l,lp,v,vp,ve,vpe} os.posix_spawn{,p}", "os.spawn{v,vp,ve,vpe}(_ file args)"]
  evaluate: [exec eval]
  open:
    - open {io,codecs,gzip,bz2,lzma,aiofiles}.open io.FileIO(file mode)
    - zipfile.ZipFile(file mode) -> Archive
    - tarfile.open(name mode) -> Archive
    - os.open(path flags)
    - Path.open(self mode)
  read:
    - Path.read_{text,bytes} Archive.read(self)
    - Archive.{open,extractfile}(self) -> Reader
    - dotenv.dotenv_values(dotenv_path=.env)
    - fileinput.input linecache.getline{,s} {pandas,polars}.read_{csv,json,table,excel,parquet,pickle} numpy.{load,loadtxt}
    - ConfigParser.read
  write:
    - Path.write_{text,bytes}(self data)
    - Any.to_{csv,json}(path_or_buf self)
    - Any.to_{excel,parquet,pickle} Any.write_{csv,parquet}(path self)
    - numpy.{save,savez,savetxt}(file arr)
  append: ["Writer.{write,writelines}(self data)"]
  change: ["os.{chmod,chown,truncate,mkdir,makedirs} shutil.chown(path)", "Path.{touch,chmod,mkdir}(self)"]
  delete: ["os.{remove,unlink,rmdir,removedirs}(path)", "Path.{unlink,rmdir}(self)"]
  delete-tree: [shutil.rmtree distutils.dir_util.remove_tree send2trash.send2trash(path)]
  copy: ["shutil.{copy,copy2,copyfile,copytree}(src dst)", "Path.{copy,copy_into}(self target)"]
  move: ["shutil.move os.{rename,renames,replace}(src dst)", "Path.{rename,replace,move,move_into}(self target)"]
  link: ["os.{symlink,link}(src dst)", "Path.{symlink_to,hardlink_to}(target self)"]
  fetch:
    - requests.{get,post,put,patch,delete,head,options} urllib.request.urlopen urllib.urlopen(url)
    - http.client.HTTP{,S}Connection ftplib.FTP smtplib.SMTP{,_SSL}(host) -> Connection
    - urllib.request.Request(url) -> Request
    - Connection.{sendmail,storbinary}(self)
    - Socket.{send,sendall}(self)
  request: ["requests.{request,stream} urllib3.request Connection.request(method_name url)"]
  client: ["requests.{Session,Client,AsyncClient} aiohttp.ClientSession -> requests"]
  download: [urllib.request.urlretrieve urllib.urlretrieve(url filename)]
  connect: ["Socket.{connect,connect_ex} socket.create_connection telnetlib.Telnet -> Socket"]
  print: ["print pprint.pprint sys.{stdout,stderr}.write"]
  exit: [sys.exit exit quit os._exit]
  fork: [os.fork os.forkpty pty.fork]
  chdir: [os.chdir, contextlib.chdir -> Scoped]
  import: [__import__ importlib.import_module]
  member: [getattr]
  keep:
    - str repr os.fspath os.path.normpath compile textwrap.dedent iter
    - String.{encode,decode,read,readline} Path.{as_posix,__str__}(self)
    - Reader.{read,readline,readlines}(self)
    - urllib3.PoolManager -> urllib3
    - sqlalchemy.text
    - sqlite3.connect duckdb.connect(database) -> Sqlite
    - Sqlite.cursor(self) -> Sqlite
    - boto3.client(service_name) -> Aws
    - boto3.resource(service_name) -> AwsResource
    - AwsResource.{Bucket,Object,Table,Instance,all,filter}(self) -> AwsResource
    - boto3.Session boto3.session.Session -> boto3
    - configparser.{,Raw}ConfigParser -> ConfigParser
  decode:
    - base64.{b64,b32,b16,b85,a85,urlsafe_b64,standard_b64}decode base64.decodebytes binascii.{unhexlify,a2b_base64,a2b_hex}
    - bytes bytearray {bytes,bytearray}.fromhex chr codecs.decode {zlib,gzip,bz2,lzma}.decompress marshal.loads urllib.parse.unquote
    - Socket.{recv,makefile}(self)
    - socket.socket -> Socket
  name:
    - "{psycopg,psycopg2,asyncpg,pymysql,MySQLdb,mysql.connector,mariadb,pyodbc,pymssql,oracledb,snowflake.connector}.connect -> Database"
    - sqlalchemy.create_engine sqlalchemy.orm.Session clickhouse_connect.get_client google.cloud.bigquery.Client -> Database
    - Database.{cursor,connect,begin}(self) -> Database
    - Manager.{all,using} -> Manager
    - elasticsearch.Elasticsearch opensearchpy.OpenSearch -> Search
    - argparse.ArgumentParser Parser.{add_argument_group,add_mutually_exclusive_group} -> Parser
    - redis.{Redis,StrictRedis,from_url,Redis.from_url} -> Redis
    - pymongo.MongoClient Mongo.{get_database,get_default_database,get_collection} -> Mongo
    - len int float bool round isinstance hasattr any all os.getpid time.{time,strftime} uuid.uuid4 os.listdir
    - os.path.{exists,isfile,isdir,getsize} Path.{exists,is_file,is_dir} String.{keys,count,startswith,endswith,hexdigest,strftime}
  resolve:
    - os.path.join
    - pathlib.{,Pure}{,Posix,Windows}Path -> Path
    - Path.joinpath(self 1 2 3 4) -> Path
  join: [String.join(iterable self), shlex.join(split_command)]
  split: [String.split(self sep maxsplit), String.splitlines(self), shlex.split(s)]
  replace: [String.replace(self old new count)]
  format: [String.format(self)]
  trim: ["String.{strip,rstrip,lstrip}(self chars)"]
  lower: [String.lower(self)]
  quote: [shlex.quote pipes.quote]
  json: [json.dumps]
  push: ["List.{append,add}(self)"]
  extend: ["List.{extend,update}(self)"]
  insert: [List.insert(self)]
  pop: [List.pop(self)]
  reverse: [List.reverse(self)]
  disturb: ["List.{sort,remove,discard,clear}(self)", random.shuffle]
  items: [list tuple, "List.copy Map.keys(self)"]
  reorder: [set frozenset sorted reversed]
  concat: [itertools.chain]
  pick: [next min max random.choice]
  zip: [zip]
  range: [range]
  get: ["Map.{get,setdefault,pop}(self key default)"]
  merge: ["{Map,Environment}.update(self)"]
  new-map: [dict collections.OrderedDict, Map.copy(self)]
  values: [Map.values(self)]
  each: [map Any.map]
  filter: [filter]
  apply:
    - atexit.register asyncio.to_thread Any.submit(function)
    - Any.run_in_executor threading.Timer(_ function)
    - threading.Thread multiprocessing.Process(target)
  partial: [functools.partial(function)]
  option: ["Parser.{add_argument,add_subparsers} -> Parser"]
  options: [Parser.parse_args]
  subcommand: [Parser.add_parser -> Parser, Any.command]
  dispatch: [Parser.set_defaults]
  listen: ["Any.{add_url_rule,add_route,add_api_route,add_command,add_handler} signal.signal"]
  pairs: [Map.items(self), enumerate(iterable)]
  expand: ["os.path.{expanduser,expandvars,abspath,realpath}", "Path.{expanduser,resolve,absolute}(self) -> Path"]
  parent: [os.path.dirname]
  file-name: [os.path.basename]
  list: ["Path.{glob,iterdir}(self pattern) -> Path", os.scandir -> Path]
  list-deep: [Path.rglob(self pattern) -> Path]
  walk: [os.walk(top), Path.walk(self)]
  glob: ["glob.{glob,iglob}(pathname)"]
  home: [pathlib.Path.home -> Path]
  folder: [os.getcwd, pathlib.Path.cwd -> Path]
  temp-folder: [tempfile.gettempdir]
  temporary: ["tempfile.{mkdtemp,mktemp,mkstemp,TemporaryDirectory,NamedTemporaryFile} -> Temporary"]
  variable: [os.getenv Environment.get(key default)]
  input: [input]
  sql: ["Any.{execute,executemany,executescript,exec_driver_sql,execute_sql}"]
commands:
  tar -xf $1 -C $2: [shutil.unpack_archive(filename extract_dir=.), Archive.extractall(self path=.)]
  tar -rf $1 $2: [Archive.write(self filename), Archive.add(self name)]
  usql -c $1: ["Database.{execute,executemany,exec_driver_sql,query,command,fetch}(query)"]
  sqlite3 $1 $2: ["Sqlite.{execute,executemany,executescript,sql}(self sql)"]
  flask shell -c db.drop_all(): [Any.drop_all] # SQLAlchemy's, on its own or under Flask
  django-admin shell -c Model.objects.all().delete(): [Manager.delete]
  redis-cli $1: ["Redis.{flushall,flushdb,shutdown}(method)", Redis.execute_command(name)]
  mongosh --eval db.drop(): ["Mongo.{drop,drop_database,drop_collection}"]
  mongosh --eval db.deleteMany($1): ["Mongo.{delete_many,update_many}(filter)"]
  keyring get $1 $2: [keyring.get_password(service_name username)]
  pssh $1: [Any.exec_command(command)] # Paramiko's, on a host that is not known here
  # A service's own client. The `wording` pack judges the method's name.
  client $1: ["Any.{delete,drop}_{database,dataset,bucket,repo,namespace,cluster,project}(method)", "Any.delete_{collection,index,table}(method)"]
  client delete-index: [Indices.delete]
  aws $1 $2: [Aws.*(self method)]
  aws $1 $2-resource: ["AwsResource.{delete,terminate,delete_objects}(self method)"]
