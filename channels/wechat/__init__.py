"""What WeChat Customer Service, Official Accounts and WeCom have in common."""
