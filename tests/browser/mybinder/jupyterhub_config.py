"""A hub like Binder's: nobody logs in, and each session has a token, a path and 2 GB."""

import json
import os
import sys
from pathlib import Path

from jupyterhub.spawner import SimpleLocalProcessSpawner

given = json.loads(os.environ["GOFISH_TEST_HUB"])


class Session(SimpleLocalProcessSpawner):
    def get_args(self):
        settings = {
            "base_url": self.server.base_url,
            "token": self.user_options["token"],
            "trust_xheaders": True,
            "allow_origin": "*",
        }
        apps = "NotebookApp", "ServerApp"
        named = [f"--{app}.{name}={value}" for app in apps for name, value in settings.items()]
        return ["--ip=127.0.0.1", f"--port={self.port}", "--no-browser", "--allow-root", *named]


config = get_config()  # noqa: F821 - JupyterHub provides it.
config.JupyterHub.update(
    bind_url=given["url"],
    hub_bind_url=given["hub"],
    authenticator_class="null",
    spawner_class=Session,
    tornado_settings={"slow_spawn_timeout": 120},
    services=[{"name": "binder", "api_token": given["token"]}],
    load_roles=[
        {"name": "launcher", "services": ["binder"], "scopes": ["admin:users", "admin:servers"]}
    ],
)
# Binder, and not the hub, answers for a session that is no more.
config.Proxy.extra_routes = {"/user/": given["launcher"]}
config.ConfigurableHTTPProxy.update(command=[given["proxy"]], api_url=given["proxy_api"])
config.Session.update(
    cmd=[sys.executable, str(Path(__file__).with_name("session.py"))],
    home_dir_template=given["homes"] + "/{username}",
    environment=given["environment"],
    mem_limit="2G",
    http_timeout=120,
)
