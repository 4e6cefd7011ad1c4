// with-listener COMMAND...: runs the command with a TCP listener open on the loopback interface.
// The command inherits the socket, and finds its port in LISTENER_PORT.
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

int main(int argc, char** argv) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t address_size = sizeof address;
  auto* generic_address = reinterpret_cast<sockaddr*>(&address);
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  if (argc > 1 && listener >= 0 && bind(listener, generic_address, address_size) == 0 &&
      listen(listener, SOMAXCONN) == 0 &&
      getsockname(listener, generic_address, &address_size) == 0) {
    setenv("LISTENER_PORT", std::to_string(ntohs(address.sin_port)).c_str(), /*overwrite=*/1);
    execvp(argv[1], argv + 1);
  }
  std::perror("with-listener");
  return EXIT_FAILURE;
}
