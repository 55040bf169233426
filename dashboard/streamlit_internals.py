"""Every use of a private part of Streamlit. A test fails if one of them moves."""

import os

from streamlit import config, delta_generator
from streamlit.auth_util import get_tokens_to_store
from streamlit.components.v2 import manifest_scanner
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile
from streamlit.web.server.starlette import starlette_auth_routes
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME

__all__ = ["USER_COOKIE_NAME", "UploadedFile", "get_tokens_to_store"]

read_cookie = starlette_auth_routes._get_cookie_value_from_request
set_cookie = starlette_auth_routes._set_auth_cookie
oauth_client = starlette_auth_routes._create_oauth_client
provider_by_state = starlette_auth_routes._get_provider_by_state
sign_out = starlette_auth_routes._auth_logout


def ignore_the_users_settings() -> None:
    """Disables the user's Streamlit config files and variables, which are meant for other apps.

    Streamlit has no public option for this.
    """
    config.get_config_files = lambda file_name: []
    for name in [name for name in os.environ if name.startswith("STREAMLIT_")]:
        del os.environ[name]


def skip_slow_searches() -> None:
    """Stops Streamlit from scanning all packages for components and all modules for a REPL."""
    manifest_scanner.scan_component_manifests = lambda max_workers=None: []
    delta_generator._use_warning_has_been_displayed = True


def forget_upload(file: UploadedFile) -> None:
    """Frees an uploaded file, which Streamlit would keep in memory until the tab is closed."""
    if run := get_script_run_ctx():
        run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)  # type: ignore[attr-defined]
